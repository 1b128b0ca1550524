include(${vergence_SOURCE_DIR}/cmake/Highway.cmake)
vergence_module(stereo USES core)
vergence_use_highway(vergence_stereo)
