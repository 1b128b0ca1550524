# The modules that a standalone headset needs first, and their tests, for scripts/test-arm. The main
# project would need every library for the other processor.
cmake_minimum_required(VERSION 3.25)
project(vergence LANGUAGES CXX)
cmake_path(SET vergence_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

include(${vergence_SOURCE_DIR}/cmake/Modules.cmake)
add_library(vergence_all INTERFACE)
foreach(module math core bulk stereo)
    add_subdirectory(${vergence_SOURCE_DIR}/src/${module} ${module})
endforeach()

find_package(Eigen3 REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
add_subdirectory(${vergence_SOURCE_DIR}/tests/support support)

foreach(suite math bulk stereo)
    file(GLOB sources CONFIGURE_DEPENDS ${vergence_SOURCE_DIR}/tests/${suite}/*.cpp)
    list(FILTER sources EXCLUDE REGEX commands_test)  # That one runs the tool.
    add_executable(${suite}_tests ${sources})
    vergence_own_code(${suite}_tests)
    vergence_use_highway(${suite}_tests)
    target_compile_options(${suite}_tests PRIVATE -O0)
    target_link_libraries(${suite}_tests PRIVATE test_support vergence_all GTest::gtest_main
        Eigen3::Eigen nlohmann_json::nlohmann_json)
endforeach()
