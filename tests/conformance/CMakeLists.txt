find_package(nlohmann_json REQUIRED)
add_executable(conformance_application application/main.cpp
    ${vergence_SOURCE_DIR}/src/simulator/openxr_runtime/report.cpp)
vergence_own_code(conformance_application)
vergence_use_utf8(conformance_application)
set_target_properties(conformance_application PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/tests/bin)
target_include_directories(conformance_application PRIVATE ..)
target_link_libraries(conformance_application PRIVATE
    vergence::simulator vergence::render nlohmann_json::nlohmann_json)

vergence_test(conformance vergence::simulator)
add_dependencies(conformance_tests conformance_application vergence_openxr)
if(VERGENCE_OPENVR_INCLUDE)
    add_dependencies(conformance_tests vrclient)
endif()
