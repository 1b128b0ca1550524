# The libraries whose own build does not work for MinGW, or makes far more than Vergence needs.
# SOURCES is the folder of the unpacked source packages.
cmake_minimum_required(VERSION 3.25)
project(parts C CXX)

# part(NAME SOURCES glob... [EXCLUDE regex] HEADERS folder [NEEDS flags] [DEFINE flag]): a static
# library, with its headers under include/NAME and a file for pkg-config.
function(part name)
    cmake_parse_arguments(arg "" "EXCLUDE;HEADERS;NEEDS;DEFINE" "SOURCES" ${ARGN})
    list(TRANSFORM arg_SOURCES PREPEND ${SOURCES}/)
    file(GLOB sources ${arg_SOURCES})
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PRIVATE ${SOURCES}/${arg_HEADERS})
    target_compile_options(${name} PRIVATE ${arg_DEFINE})
    install(TARGETS ${name})
    install(DIRECTORY ${SOURCES}/${arg_HEADERS}/ DESTINATION include/${name} FILES_MATCHING PATTERN *.h)
    file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc "Name: ${name}\nDescription:\nVersion:\n\
Cflags: -I${CMAKE_INSTALL_PREFIX}/include/${name} ${arg_DEFINE}\n\
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name} ${arg_NEEDS}\n")
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

part(bullet SOURCES bullet/src/bt*All.cpp HEADERS bullet/src)

part(harfbuzz SOURCES harfbuzz/src/harfbuzz.cc HEADERS harfbuzz/src NEEDS -lfreetype)
target_compile_definitions(harfbuzz PRIVATE HAVE_FREETYPE)
target_include_directories(harfbuzz PRIVATE ${SOURCES}/freetype/include)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti)

part(imgui SOURCES imgui/imgui*.cpp HEADERS imgui)

part(opus SOURCES opus/src/*.c opus/celt/*.c opus/silk/*.c opus/silk/float/*.c
    EXCLUDE "_(demo|compare)\\.c$" HEADERS opus/include)
target_compile_definitions(opus PRIVATE OPUS_BUILD VAR_ARRAYS HAVE_LRINTF)
target_include_directories(opus PRIVATE ${SOURCES}/opus/celt ${SOURCES}/opus/silk ${SOURCES}/opus/silk/float)

part(spng SOURCES libspng/spng/spng.c HEADERS libspng/spng NEEDS -lz DEFINE -DSPNG_STATIC)

# vulkan-1.dll comes with the graphics driver, so only its import library is made.
add_custom_target(vulkan ALL
    ${CMAKE_DLLTOOL} -d ${SOURCES}/vulkan-loader/loader/vulkan-1.def -l libvulkan-1.dll.a)
install(FILES ${PROJECT_BINARY_DIR}/libvulkan-1.dll.a TYPE LIB)
