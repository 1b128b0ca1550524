#include "support/folders.hpp"

#include <random>

#include <fmt/core.h>

#include <vergence/core/files.hpp>
#include <vergence/core/platform.hpp>

#include "core/paths.hpp"

namespace vergence::test {

std::string source_file(std::string_view relative) {
    return fmt::format("{}/{}", SOURCE_FOLDER, relative);
}

std::string built_file(std::string_view relative) {
    return fmt::format("{}/{}", BUILD_FOLDER, relative);
}

bool has_test_data() {
    return platform::environment_variable("VERGENCE_TEST_DATA").has_value();
}

std::string data_file(std::string_view relative) {
    return fmt::format("{}/{}", platform::environment_variable("VERGENCE_TEST_DATA").value_or("."),
                       relative);
}

ScratchFolder::ScratchFolder()
    : path_(to_utf8(std::filesystem::temp_directory_path() /
                    fmt::format("vergence-test-{:08x}", std::random_device()()))) {
    std::filesystem::create_directory(to_path(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(to_path(path_), ignored);
}

std::string ScratchFolder::file(std::string_view name) const {
    return fmt::format("{}/{}", path_, name);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    std::string path = file(name);
    std::filesystem::create_directories(to_path(path).parent_path());
    write_file(path, bytes);
    return path;
}

}  // namespace vergence::test
