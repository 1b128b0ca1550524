vergence_module(scene USES image LIBRARIES hwy::hwy meshoptimizer::meshoptimizer)
