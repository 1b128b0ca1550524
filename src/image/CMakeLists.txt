find_package(PkgConfig REQUIRED)
pkg_check_modules(ImageCodecs REQUIRED IMPORTED_TARGET libturbojpeg libwebp spng stb)
vergence_module(image USES core LIBRARIES PkgConfig::ImageCodecs)
