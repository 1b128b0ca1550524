find_package(Eigen3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenXR REQUIRED)

vergence_test(math vergence::math Eigen3::Eigen glm::glm nlohmann_json::nlohmann_json OpenXR::headers)

add_dependencies(math_tests vergence)

if(NOT MSVC)
    add_subdirectory(mistakes)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_subdirectory(native)
endif()
