vergence_module(xr USES core gpu)
