find_package(SDL2 REQUIRED)

foreach(api vulkan opengl)
    add_executable(raw_${api} ${api}.cpp)
    vergence_own_code(raw_${api})
    target_link_libraries(raw_${api} PRIVATE vergence::xr vergence::stereo)
endforeach()

foreach(shader cubes.vert cubes.frag)
    add_custom_command(OUTPUT ${shader}.inc
        COMMAND ${VERGENCE_GLSLC} --target-env=vulkan1.1 -mfmt=num -I ${VERGENCE_SHADER_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${shader} -o ${shader}.inc
        DEPENDS ${shader} ${VERGENCE_SHADER_DIR}/vergence/stereo.glsl
            ${VERGENCE_SHADER_DIR}/vergence/prelude.glsl VERBATIM)
    target_sources(raw_vulkan PRIVATE ${shader}.inc)
endforeach()
target_include_directories(raw_vulkan SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_link_libraries(raw_opengl PRIVATE SDL2::SDL2)
target_compile_definitions(raw_opengl PRIVATE
    "OWN_SHADERS=\"${CMAKE_CURRENT_SOURCE_DIR}\"" "VERGENCE_SHADERS=\"${VERGENCE_SHADER_DIR}\"")
