find_package(nlohmann_json REQUIRED)

add_subdirectory(../examples/demo demo)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(vergence ${sources})
vergence_own_code(vergence)
target_link_libraries(vergence PRIVATE vergence_demo nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
    "VERGENCE_VERSION=\"${vergence_VERSION}\"")
cmake_path(RELATIVE_PATH CMAKE_LIBRARY_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    OUTPUT_VARIABLE tool_to_runtime)
set_source_files_properties(simulate.cpp PROPERTIES COMPILE_DEFINITIONS
    "VERGENCE_RUNTIME_FOLDER=\"${tool_to_runtime}\"")
add_dependencies(vergence vergence_openxr)
vergence_use_utf8(vergence)
