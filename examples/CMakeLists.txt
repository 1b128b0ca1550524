set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/examples/bin)

foreach(example hello walking)
    add_executable(${example} ${example}/main.cpp)
    vergence_own_code(${example})
    target_link_libraries(${example} PRIVATE vergence::vergence)
endforeach()
