find_package(PkgConfig REQUIRED)
pkg_check_modules(TurboJpeg REQUIRED IMPORTED_TARGET libturbojpeg)
vergence_test(image vergence::image PkgConfig::TurboJpeg)
