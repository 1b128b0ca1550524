find_package(OpenXR REQUIRED)
find_program(VERGENCE_GLSLC glslc REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(vergence_openxr MODULE ${sources})
vergence_own_code(vergence_openxr)
target_link_libraries(vergence_openxr PRIVATE
    vergence::simulator OpenXR::headers nlohmann_json::nlohmann_json)
target_compile_definitions(vergence_openxr PRIVATE
    "RUNTIME_VERSION=XR_MAKE_VERSION(${vergence_VERSION_MAJOR},${vergence_VERSION_MINOR},${vergence_VERSION_PATCH})")
if(WIN32)
    set_target_properties(vergence_openxr PROPERTIES PREFIX "")
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # See stay_loaded.cpp.
    target_link_options(vergence_openxr PRIVATE LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
endif()

# These run on the program's own device, which may have nothing newer than Vulkan 1.0.
foreach(shader layer.vert layer.frag)
    add_custom_command(OUTPUT ${shader}.inc
        COMMAND ${VERGENCE_GLSLC} --target-env=vulkan1.0 -Werror -mfmt=num
            ${CMAKE_CURRENT_SOURCE_DIR}/${shader} -o ${shader}.inc
        DEPENDS ${shader} VERBATIM)
    target_sources(vergence_openxr PRIVATE ${shader}.inc)
endforeach()
target_include_directories(vergence_openxr SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(GENERATE OUTPUT $<TARGET_FILE_DIR:vergence_openxr>/vergence_openxr.json CONTENT [[
{
  "file_format_version": "1.0.0",
  "runtime": {"name": "Vergence simulator", "library_path": "./$<TARGET_FILE_NAME:vergence_openxr>"}
}
]])
