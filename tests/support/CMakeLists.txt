file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
vergence_own_code(test_support)
target_include_directories(test_support PUBLIC .. ${vergence_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC vergence::core GTest::gmock rapidcheck)
target_compile_definitions(test_support PRIVATE "SOURCE_FOLDER=\"${vergence_SOURCE_DIR}\""
    "BUILD_FOLDER=\"${vergence_BINARY_DIR}\"" "RUNTIME_FOLDER=\"${runtime_folder}\""
    "PROGRAM_ENDING=\"${CMAKE_EXECUTABLE_SUFFIX}\"")
