find_package(OpenXR REQUIRED GLOBAL)
find_package(Threads REQUIRED)
vergence_module(xr USES core gpu LIBRARIES OpenXR::openxr_loader Threads::Threads)
