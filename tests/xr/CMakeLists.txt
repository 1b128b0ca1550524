vergence_test(xr vergence::simulator)
add_dependencies(xr_tests vergence vergence_openxr)
