# Fails if a shader under `root`, other than the prelude, states a matrix layout or has a #version
# line, which would let it be compiled without the prelude.
set(files "")
foreach(folder shaders src cli examples bench tests)
    file(GLOB_RECURSE found ${root}/${folder}/*.glsl ${root}/${folder}/*.vert ${root}/${folder}/*.frag
        ${root}/${folder}/*.comp)
    list(APPEND files ${found})
endforeach()

set(stating "")
foreach(file IN LISTS files)
    file(STRINGS ${file} lines REGEX "row_major|column_major|#version")
    if(lines)
        list(APPEND stating ${file})
    endif()
endforeach()
if(NOT stating STREQUAL "${root}/shaders/vergence/prelude.glsl")
    message(FATAL_ERROR "The prelude alone must state a matrix layout, but these do: ${stating}")
endif()
