set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/examples/bin)

foreach(example hello material math_only panel sound walking)
    add_executable(${example} ${example}/main.cpp)
    vergence_own_code(${example})
    target_link_libraries(${example} PRIVATE vergence::vergence)
endforeach()
vergence_add_material(material rings SURFACE material/rings.glsl)

find_package(GTest REQUIRED)
add_executable(ball_test testing/ball_test.cpp)
vergence_own_code(ball_test)
target_link_libraries(ball_test PRIVATE vergence::testing GTest::gtest_main)
target_compile_definitions(ball_test PRIVATE "PICTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/testing\"")
