find_package(meshoptimizer REQUIRED)
vergence_module(scene USES image LIBRARIES meshoptimizer::meshoptimizer)
