# How Vergence's own targets are declared.

include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)

find_program(VERGENCE_CCACHE ccache)
if(VERGENCE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base folder, every checkout shares one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${VERGENCE_CCACHE})
endif()

# With CMAKE_UNITY_BUILD, a folder is one unit, as it is for clang-tidy. A program's main file and a
# Highway kernel, which includes itself, stay apart.
function(_vergence_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wno-shadow
            $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        file(STRINGS ${source} stays_apart REGEX "^int main\\(|foreach_target\\.h")
        if(NOT stays_apart)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

# Gives a target our warnings, and the private headers under src/.
function(vergence_own_code target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${vergence_SOURCE_DIR}/src)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /Zc:preprocessor)
    else()
        # Designated initialisers leave fields out on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
            -Wno-missing-field-initializers -fno-math-errno)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN SDL_MAIN_HANDLED)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # On Windows, GCC takes the stack to be aligned for AVX, but does not align it.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    endif()
    if(TARGET fmt::fmt)
        target_link_libraries(${target} PRIVATE fmt::fmt)
    endif()
    if(CMAKE_UNITY_BUILD)
        _vergence_unite_folders(${target})
    endif()
endfunction()

# For a program that takes paths from `main`, or passes them to other libraries.
function(vergence_use_utf8 target)
    if(MINGW)
        target_sources(${target} PRIVATE ${vergence_SOURCE_DIR}/cmake/windows/utf8.rc)
    elseif(MSVC)
        target_sources(${target} PRIVATE ${vergence_SOURCE_DIR}/cmake/windows/utf8.manifest)
    endif()
endfunction()

# vergence_module(NAME [USES module...] [LIBRARIES target...] [HEADERS target...] [EXCLUDE regex])
#
# Makes vergence::NAME from include/vergence/NAME and src/NAME, less the sources that match
# EXCLUDE. The build fails if it includes a module that USES does not lead to. Dependencies.cmake finds
# the LIBRARIES. HEADERS are libraries with nothing to link, which the installed package does not need.
function(vergence_module name)
    cmake_parse_arguments(arg "" "EXCLUDE" "USES;LIBRARIES;HEADERS" ${ARGN})
    _vergence_find_libraries(${name})
    if(vergence_missing)
        list(JOIN vergence_missing ", " names)
        message(FATAL_ERROR "vergence::${name} needs the development files of: ${names}. "
            "docs/installing.md lists the packages, and the modules that can be left out.")
    endif()

    set(target vergence_${name})
    set(folders ${vergence_SOURCE_DIR}/include/vergence/${name} ${vergence_SOURCE_DIR}/src/${name})
    list(TRANSFORM folders APPEND "/*.[ch]pp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(sources ${files})
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()

    set(allowed "")
    foreach(used IN LISTS arg_USES)
        get_target_property(reached vergence_${used} VERGENCE_REACHES)
        list(APPEND allowed ${reached})
    endforeach()
    list(APPEND allowed ${name})
    list(REMOVE_DUPLICATES allowed)
    set(check ${vergence_SOURCE_DIR}/cmake/CheckIncludes.cmake)
    add_custom_command(OUTPUT includes.checked
        COMMAND ${CMAKE_COMMAND} "-Dallowed=${allowed}" "-Dfiles=${files}"
            -Droot=${vergence_SOURCE_DIR} -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch includes.checked
        DEPENDS ${files} ${check}
        COMMENT "Checking what ${name} includes" VERBATIM)

    if(sources)
        set(scope PUBLIC)
        add_library(${target} STATIC ${sources} includes.checked)
        vergence_own_code(${target})
        list(TRANSFORM arg_HEADERS REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
        target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} ${arg_HEADERS})
    else()
        set(scope INTERFACE)
        add_library(${target} INTERFACE includes.checked)
        target_compile_features(${target} INTERFACE cxx_std_20)
    endif()
    add_library(vergence::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERGENCE_USES "${arg_USES}"
        VERGENCE_REACHES "${allowed}" VERGENCE_PKG_CONFIG "${vergence_pkg_config_names}")
    list(TRANSFORM arg_USES PREPEND vergence::)
    target_link_libraries(${target} ${scope} ${arg_USES})
    target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${vergence_SOURCE_DIR}/include>)
    target_link_libraries(vergence_all INTERFACE ${target})
endfunction()
