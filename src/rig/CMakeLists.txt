vergence_module(rig USES xr scene)
