vergence_module(scene USES image LIBRARIES meshoptimizer::meshoptimizer)
