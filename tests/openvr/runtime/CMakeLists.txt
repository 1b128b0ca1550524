# A strict OpenVR runtime over the simulator's headset model, laid out as the loader expects.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(vrclient MODULE ${sources} ${vergence_SOURCE_DIR}/src/simulator/openxr_runtime/report.cpp)
vergence_own_code(vrclient)
find_package(nlohmann_json REQUIRED)
target_include_directories(vrclient PRIVATE ../..)
target_include_directories(vrclient SYSTEM PRIVATE ${VERGENCE_OPENVR_INCLUDE})
target_link_libraries(vrclient PRIVATE vergence::simulator nlohmann_json::nlohmann_json)
# The loader unloads it at each shutdown, but the script must run on.
target_link_options(vrclient PRIVATE LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
set_target_properties(vrclient PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${vergence_BINARY_DIR}/tests/openvr-runtime/bin/linux64)
