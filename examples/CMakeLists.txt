set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/examples/bin)

foreach(example hello material math_only panel sound walking)
    add_executable(${example} ${example}/main.cpp)
    vergence_own_code(${example})
    vergence_use_utf8(${example})
    target_link_libraries(${example} PRIVATE vergence::vergence)
endforeach()
vergence_add_material(material rings SURFACE material/rings.glsl)

find_package(GTest REQUIRED)
add_executable(ball_test testing/ball_test.cpp)
vergence_own_code(ball_test)
target_link_libraries(ball_test PRIVATE vergence::testing GTest::gtest_main)
target_compile_definitions(ball_test PRIVATE "PICTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/testing\"")

# The manual's shorter pieces of code, as tests.
file(GLOB sources CONFIGURE_DEPENDS manual/*.cpp)
add_executable(manual_tests ${sources})
vergence_own_code(manual_tests)
target_link_libraries(manual_tests PRIVATE vergence::vergence GTest::gtest_main)
vergence_add_effect(manual_tests grey manual/grey.glsl READS_PICTURE)
add_test(NAME examples.Manual COMMAND manual_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/manual)
set(no_display DISPLAY= WAYLAND_DISPLAY=)
if(WIN32)
    set(no_display SDL_VIDEODRIVER=dummy)
endif()
set_tests_properties(examples.Manual PROPERTIES
    ENVIRONMENT "VERGENCE_OPTIONS=--runtime simulator --frames 1;${no_display}")
if(NOT MSVC)
    target_compile_options(manual_tests PRIVATE -O0)
endif()

add_subdirectory(embedding)
