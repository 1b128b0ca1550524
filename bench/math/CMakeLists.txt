find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

add_executable(math_bench main.cpp workload.cpp bulk_trials.cpp timing.cpp)
vergence_own_code(math_bench)
target_link_libraries(math_bench PRIVATE vergence::bulk benchmark::benchmark math_ceiling)

add_library(math_ceiling STATIC ceiling.cpp)
vergence_own_code(math_ceiling)
vergence_use_highway(math_ceiling)
target_compile_options(math_ceiling PRIVATE -march=native)
target_link_libraries(math_ceiling PRIVATE vergence::bulk benchmark::benchmark)

# Every library's loops are built twice, with the same flags. Each build is a shared library, or the
# linker would merge their inline functions.
set(portable_flags -O2)
set(native_flags -O3 -march=native)
foreach(build portable native)
    add_library(math_${build} SHARED with_cglm.cpp with_eigen.cpp with_glm.cpp with_vergence.cpp)
    vergence_own_code(math_${build})
    target_compile_options(math_${build} PRIVATE ${${build}_flags} -fvisibility-inlines-hidden)
    target_compile_definitions(math_${build} PRIVATE BUILD=${build})
    target_link_libraries(math_${build} PRIVATE vergence::math Eigen3::Eigen glm::glm PkgConfig::cglm)
    target_link_libraries(math_bench PRIVATE math_${build})
endforeach()

foreach(library glm vergence)
    add_executable(camera_${library} camera_${library}.cpp)
    vergence_own_code(camera_${library})
    target_link_libraries(camera_${library} PRIVATE vergence::math glm::glm)
endforeach()
