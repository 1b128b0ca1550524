if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)

# One program under one Monado, rather than a Monado for each test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(monado_tests ${sources})
vergence_own_code(monado_tests)
set_target_properties(monado_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/tests/bin)
target_link_libraries(monado_tests PRIVATE test_support GTest::gtest_main
    vergence::simulator vergence::render OpenGL::GL SDL2::SDL2)
add_dependencies(monado_tests vergence raw_vulkan raw_opengl)
if(VERGENCE_OPENVR_INCLUDE)
    add_dependencies(monado_tests vrclient)
endif()

add_test(NAME monado COMMAND ${vergence_SOURCE_DIR}/scripts/with-monado
    --driver remote --scale 10 --validate $<TARGET_FILE:monado_tests>)
set_tests_properties(monado PROPERTIES ENVIRONMENT VERGENCE_VALIDATE=1 SKIP_RETURN_CODE 77
    FAIL_REGULAR_EXPRESSION "Vulkan validation:;VALID_ERROR;VALID_WARNING;OpenVR rule broken:")
