add_executable(walker_bench walker.cpp)
vergence_own_code(walker_bench)
target_link_libraries(walker_bench PRIVATE vergence::interact vergence::testing)
