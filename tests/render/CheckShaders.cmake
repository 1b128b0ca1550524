# Fails if a shader under `root`, other than the prelude, states a matrix layout, or could use a matrix
# without the prelude. CMake puts that before every shader that has no #version line of its own.
set(files "")
foreach(folder shaders src cli examples bench tests)
    file(GLOB_RECURSE found ${root}/${folder}/*.glsl ${root}/${folder}/*.vert ${root}/${folder}/*.frag
        ${root}/${folder}/*.comp)
    list(APPEND files ${found})
endforeach()

set(stating "")
foreach(file IN LISTS files)
    file(READ ${file} text)
    if(text MATCHES "row_major|column_major" OR (text MATCHES "(^|\n)#version" AND text MATCHES "mat[234]"
            AND NOT text MATCHES "#include \"vergence/prelude.glsl\""))
        list(APPEND stating ${file})
    endif()
endforeach()
if(NOT stating STREQUAL "${root}/shaders/vergence/prelude.glsl")
    message(FATAL_ERROR "The prelude alone must state a matrix layout, but these do: ${stating}")
endif()
