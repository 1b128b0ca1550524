find_package(OpenXR REQUIRED)
vergence_test(openxr_runtime vergence::simulator OpenXR::openxr_loader)
add_dependencies(openxr_runtime_tests vergence_openxr)
