#include "support/folders.hpp"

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

std::string ScratchFolder::file(std::string_view name) const {
    return fmt::format("{}/{}", path(), name);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    std::string path = file(name);
    std::filesystem::create_directories(to_path(path).parent_path());
    write_file(path, bytes);
    return path;
}

}  // namespace vergence::test
