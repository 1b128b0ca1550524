cmake_minimum_required(VERSION 3.25)
project(vergence VERSION 0.1.0 DESCRIPTION "A C++20 library and tool for VR" LANGUAGES CXX)

option(VERGENCE_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(VERGENCE_BENCHMARKS "Build the benchmarks" OFF)
option(VERGENCE_REQUIRE_OPENVR "Fail, rather than leave the OpenVR backend out" OFF)
option(VERGENCE_FUZZ "Link the fuzzer, which needs Clang" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/Modules.cmake)

add_library(vergence_all INTERFACE)
add_library(vergence::vergence ALIAS vergence_all)

# Each module comes after those it uses.
foreach(module math core bulk image stereo scene gltf gpu render xr window simulator rig interact app
        testing ui audio)
    add_subdirectory(src/${module})
endforeach()
add_subdirectory(cli)

if(VERGENCE_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
if(VERGENCE_BENCHMARKS)
    add_subdirectory(bench)
endif()
