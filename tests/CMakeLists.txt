find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests compile in half the time unoptimised, and spend theirs in the libraries.
if(NOT MSVC)
    add_compile_options(-O0)
endif()

# Any message from the Vulkan validation layer fails the test that caused it. Nothing is played aloud.
set(validation VERGENCE_VALIDATE=1)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(validation VERGENCE_VALIDATE=0)  # Wine has no layers.
endif()
set(VERGENCE_TEST_PROPERTIES
    ENVIRONMENT ${validation}
    ENVIRONMENT_MODIFICATION SDL_AUDIODRIVER=set:dummy
    FAIL_REGULAR_EXPRESSION "Vulkan validation:")

# vergence_test(NAME target...): the program NAME_tests, from the .cpp files in the current folder.
function(vergence_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    vergence_own_code(${name}_tests)
    set_target_properties(${name}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/tests/bin)
    target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
        DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES ${VERGENCE_TEST_PROPERTIES})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
