find_package(nlohmann_json REQUIRED)
vergence_test(render vergence::render vergence::gltf vergence::simulator nlohmann_json::nlohmann_json)
vergence_add_material(render_tests striped VERTEX shaders/lift.glsl SURFACE shaders/stripes.glsl)
vergence_add_effect(render_tests smear shaders/smear.glsl READS_PICTURE)
vergence_add_effect(render_tests upper_half shaders/upper_half.glsl)

add_test(NAME render.Shaders.OnlyThePreludeStatesAMatrixLayout
    COMMAND ${CMAKE_COMMAND} -Droot=${vergence_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckShaders.cmake)
