add_executable(audio_bench audio.cpp)
vergence_own_code(audio_bench)
target_link_libraries(audio_bench PRIVATE vergence::audio vergence::testing)
