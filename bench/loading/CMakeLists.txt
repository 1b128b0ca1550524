add_executable(loading_bench formats.cpp growth.cpp loading.cpp)
vergence_own_code(loading_bench)
target_include_directories(loading_bench PRIVATE ${vergence_SOURCE_DIR}/tests)
target_link_libraries(loading_bench PRIVATE vergence::gltf vergence::simulator)
