vergence_module(math)
