# Fails if one of `files` includes a header of a module under `root`/src that is not in `allowed`.
cmake_minimum_required(VERSION 3.25)

set(pattern "^#include (<vergence/|\")([a-z]+)/")
foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "${pattern}")
    foreach(line IN LISTS includes)
        string(REGEX MATCH "${pattern}" _ "${line}")
        if(IS_DIRECTORY "${root}/src/${CMAKE_MATCH_2}" AND NOT CMAKE_MATCH_2 IN_LIST allowed)
            message(SEND_ERROR "${file} may not use the module '${CMAKE_MATCH_2}': ${line}")
        endif()
    endforeach()
endforeach()
