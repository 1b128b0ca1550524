vergence_module(simulator USES core)
