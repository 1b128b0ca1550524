find_package(PkgConfig REQUIRED)
pkg_check_modules(SoundFiles REQUIRED IMPORTED_TARGET sndfile)
vergence_test(audio vergence::audio vergence::testing PkgConfig::SoundFiles)

# Devices come and go on a PulseAudio server.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    pkg_check_modules(Pulse REQUIRED IMPORTED_TARGET libpulse-simple)
    target_link_libraries(audio_tests PRIVATE PkgConfig::Pulse)
else()
    set_source_files_properties(devices_test.cpp sound_server.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
