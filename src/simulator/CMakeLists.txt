vergence_module(simulator USES xr gpu window EXCLUDE /openxr_runtime/)
add_subdirectory(openxr_runtime)
