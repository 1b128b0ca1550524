# Compiles GLSL into a target: Vergence's own shaders, and users' materials and effects.

set(VERGENCE_SHADER_DIR ${CMAKE_CURRENT_LIST_DIR}/../shaders CACHE INTERNAL "")

# Compiles the prelude and then `files` as one shader, and appends an array NAME_code of it to the
# caller's variable `code`.
function(_vergence_compile target name stage defines files)
    find_program(VERGENCE_GLSLC glslc REQUIRED)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    set(text "#version 450\n")
    foreach(file IN ITEMS vergence/prelude.glsl ${files})
        if(IS_ABSOLUTE ${file})  # glslc takes only relative paths.
            cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder})
        endif()
        string(APPEND text "#include \"${file}\"\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${name}.whole.${stage} CONTENT "${text}")
    list(REMOVE_ITEM defines "")
    list(TRANSFORM defines PREPEND -D)
    add_custom_command(OUTPUT ${folder}/${name}.inc
        COMMAND ${VERGENCE_GLSLC} --target-env=vulkan1.1 -Werror -mfmt=num -MD -MF ${folder}/${name}.d
            -I ${VERGENCE_SHADER_DIR} ${defines} ${folder}/${name}.whole.${stage} -o ${folder}/${name}.inc
        DEPENDS ${folder}/${name}.whole.${stage}
        DEPFILE ${folder}/${name}.d
        COMMENT "Compiling the shader ${name}" VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.inc)
    set(code "${code}inline constexpr std::uint32_t ${name}_code[] = {\n#include \"${name}.inc\"\n};\n"
        PARENT_SCOPE)
endfunction()

# Writes the header shaders/NAME.hpp for a target.
function(_vergence_shader_header target name include code)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    file(CONFIGURE OUTPUT ${folder}/shaders/${name}.hpp CONTENT
        "#pragma once\n#include <${include}>\nnamespace shaders {\n${code}}\n")
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# vergence_add_material(TARGET NAME [VERTEX file] [SURFACE file])
#
# Gives TARGET the header "shaders/NAME.hpp", which has the MaterialShader `shaders::NAME`.
function(vergence_add_material target name)
    cmake_parse_arguments(arg "" "VERTEX;SURFACE" "" ${ARGN})
    foreach(part VERTEX SURFACE)
        set(${part}_defines "")
        if(arg_${part})
            cmake_path(ABSOLUTE_PATH arg_${part} NORMALIZE)
            set(${part}_defines CUSTOM)
        endif()
    endforeach()
    set(code "")
    _vergence_compile(${target} ${name}_vertex vert "${VERTEX_defines}" "mesh.vert;${arg_VERTEX}")
    _vergence_compile(${target} ${name}_seamless vert "VERGENCE_NO_SEAMS;${VERTEX_defines}"
        "mesh.vert;${arg_VERTEX}")
    _vergence_compile(${target} ${name}_fragment frag "${SURFACE_defines}" "mesh.frag;${arg_SURFACE}")
    _vergence_compile(${target} ${name}_cut_out frag "CUT_OUT;${SURFACE_defines}"
        "mesh.frag;${arg_SURFACE}")
    _vergence_compile(${target} ${name}_shadow frag "DEPTH_ONLY;${SURFACE_defines}"
        "mesh.frag;${arg_SURFACE}")
    _vergence_shader_header(${target} ${name} vergence/scene/material.hpp "${code}\
inline constexpr vergence::MaterialShader ${name}{${name}_vertex_code, ${name}_seamless_code, \
${name}_fragment_code, ${name}_cut_out_code, ${name}_shadow_code};\n")
endfunction()

# vergence_add_effect(TARGET NAME file [READS_PICTURE])
#
# Gives TARGET the header "shaders/NAME.hpp", which has the EffectShader `shaders::NAME`.
function(vergence_add_effect target name file)
    cmake_parse_arguments(arg READS_PICTURE "" "" ${ARGN})
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    string(TOLOWER ${arg_READS_PICTURE} reads)
    set(code "")
    _vergence_compile(${target} ${name} frag "${ARGN}" "effect.frag;${file}")
    _vergence_shader_header(${target} ${name} vergence/render/path.hpp
        "${code}inline constexpr vergence::EffectShader ${name}{${name}_code, ${reads}};\n")
endfunction()
