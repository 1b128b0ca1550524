include(${vergence_SOURCE_DIR}/cmake/Highway.cmake)
vergence_module(bulk USES core)
vergence_use_highway(vergence_bulk)
