find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)
vergence_module(gltf USES scene
    LIBRARIES draco::draco meshoptimizer::meshoptimizer simdjson::simdjson)
