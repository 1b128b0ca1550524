find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET libwebp)
vergence_test(gltf vergence::gltf draco::draco meshoptimizer::meshoptimizer
    nlohmann_json::nlohmann_json PkgConfig::WebP)
add_dependencies(gltf_tests vergence)
