# With every mistake corrected, the file is part of the build.
add_library(math_corrected OBJECT mistakes.cpp)
vergence_own_code(math_corrected)
target_link_libraries(math_corrected PRIVATE vergence::math)
target_compile_options(math_corrected PRIVATE -fno-exceptions -fno-rtti)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mistakes.cpp)
file(READ mistakes.cpp source)
string(REGEX MATCHALL "#ifdef [A-Z_]+  // [^\n]+" mistakes "${source}")
foreach(mistake IN LISTS mistakes)
    string(REGEX MATCH "#ifdef ([A-Z_]+)  // (.+)" _ "${mistake}")
    string(TOLOWER ${CMAKE_MATCH_1} name)
    add_test(NAME math.Refuses.${name} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
        -Wfatal-errors -D${CMAKE_MATCH_1} -I${vergence_SOURCE_DIR}/include
        ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp)
    # The compiler stops at its first error, so that is the one which must hold the words.
    set_tests_properties(math.Refuses.${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "error: [^\n]*${CMAKE_MATCH_2}")
endforeach()
