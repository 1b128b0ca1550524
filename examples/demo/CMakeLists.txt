# A library too, since `vergence view` shows it when it is given no file.
add_library(vergence_demo STATIC demo.cpp garden.cpp palette.cpp settings_panel.cpp toys.cpp)
vergence_own_code(vergence_demo)
target_include_directories(vergence_demo INTERFACE ..)
target_link_libraries(vergence_demo PUBLIC vergence::vergence)

add_executable(demo main.cpp)
vergence_own_code(demo)
target_link_libraries(demo PRIVATE vergence_demo)
set_target_properties(demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/examples/bin)
