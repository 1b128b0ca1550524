vergence_module(simulator USES xr gpu window)
