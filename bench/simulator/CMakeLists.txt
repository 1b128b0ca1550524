find_package(benchmark REQUIRED)
add_executable(simulator_bench simulator.cpp)
vergence_own_code(simulator_bench)
target_link_libraries(simulator_bench PRIVATE vergence::simulator benchmark::benchmark)
