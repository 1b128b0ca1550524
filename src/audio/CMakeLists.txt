vergence_module(audio USES app LIBRARIES PkgConfig::vergence_sound SDL2::SDL2 Threads::Threads)
