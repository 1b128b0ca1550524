find_package(hwy REQUIRED)
vergence_module(stereo USES core LIBRARIES hwy::hwy)
