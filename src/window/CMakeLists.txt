vergence_module(window USES gpu LIBRARIES SDL2::SDL2)
