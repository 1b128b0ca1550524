find_package(CLI11 REQUIRED)
vergence_module(app USES render rig simulator HEADERS CLI11::CLI11)

# It runs once, and optimising it takes longer than compiling the rest of the module.
if(NOT MSVC)
    set_source_files_properties(command_line_parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
