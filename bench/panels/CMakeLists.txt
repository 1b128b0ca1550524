add_executable(panels_bench panels.cpp)
vergence_own_code(panels_bench)
target_link_libraries(panels_bench PRIVATE vergence::ui vergence::testing)
