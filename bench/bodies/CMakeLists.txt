add_executable(bodies_bench bodies.cpp)
vergence_own_code(bodies_bench)
target_link_libraries(bodies_bench PRIVATE vergence::interact vergence::testing)
