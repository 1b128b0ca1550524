find_package(PkgConfig REQUIRED)
pkg_check_modules(AudioTestLibraries REQUIRED IMPORTED_TARGET libpulse-simple sndfile)
vergence_test(audio vergence::audio vergence::testing PkgConfig::AudioTestLibraries)
