find_file(VERGENCE_FONT DejaVuSans.ttf REQUIRED DOC "The font that is built in"
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
    CMAKE_FIND_ROOT_PATH_BOTH)

vergence_module(ui USES app LIBRARIES PkgConfig::vergence_text)
target_link_libraries(vergence_ui PUBLIC PkgConfig::vergence_widgets)
vergence_add_material(vergence_ui panel SURFACE ${VERGENCE_SHADER_DIR}/panel.glsl)
vergence_add_material(vergence_ui label SURFACE ${VERGENCE_SHADER_DIR}/label.glsl)

set(embed ${vergence_SOURCE_DIR}/cmake/Embed.cmake)
add_custom_command(OUTPUT built_in_font.inc
    COMMAND ${CMAKE_COMMAND} -Dinput=${VERGENCE_FONT} -Doutput=built_in_font.inc -P ${embed}
    DEPENDS ${VERGENCE_FONT} ${embed} VERBATIM)
target_sources(vergence_ui PRIVATE built_in_font.inc)
target_include_directories(vergence_ui SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
