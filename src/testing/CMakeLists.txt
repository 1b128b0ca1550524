vergence_module(testing USES app)
