vergence_module(gltf USES scene
    LIBRARIES draco::draco meshoptimizer::meshoptimizer simdjson::simdjson)
