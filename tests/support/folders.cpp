#include "support/folders.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#include <fmt/core.h>

#include <vergence/core/files.hpp>
#include <vergence/core/platform.hpp>

#include "core/paths.hpp"

namespace vergence::test {
namespace {

// A cross build's folders have no drive, so they are completed before a test can move to another.
std::string completed(const std::string& folder) {
    return to_utf8(std::filesystem::absolute(to_path(folder)).generic_u8string());
}

const std::string source_folder = completed(SOURCE_FOLDER);
const std::string build_folder = completed(BUILD_FOLDER);
const std::string data_folder =
    completed(platform::environment_variable("VERGENCE_TEST_DATA").value_or("."));

}  // namespace

std::string source_file(std::string_view relative) {
    return fmt::format("{}/{}", source_folder, relative);
}

std::string built_file(std::string_view relative) {
    return fmt::format("{}/{}", build_folder, relative);
}

std::string built_program(std::string_view relative) {
    return built_file(relative) + PROGRAM_ENDING;
}

std::string openxr_manifest() {
    return built_file(RUNTIME_FOLDER "/vergence_openxr.json");
}

bool has_test_data() {
    return platform::environment_variable("VERGENCE_TEST_DATA").has_value();
}

std::string data_file(std::string_view relative) {
    return fmt::format("{}/{}", data_folder, relative);
}

bool make_link(const std::string& target, const std::string& link) {
#ifdef _WIN32
    CreateSymbolicLinkW(to_path(link).c_str(), to_path(target).make_preferred().c_str(),
                        SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE);
#else
    std::filesystem::create_symlink(target, link);
#endif
    return exists(to_path(link));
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
