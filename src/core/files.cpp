#include <vergence/core/files.hpp>

#include <cerrno>
#include <fstream>
#include <random>

#include "core/fail.hpp"
#include "core/paths.hpp"

namespace vergence {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    return file ? std::error_code() : last_error();
}

std::error_code replace(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    // Follows links, so that the file they name is replaced and not the link.
    const fs::path target = real_path(path, error);
    if (error) return error;
    const fs::path draft =
        target.parent_path() / fmt::format(".vergence-{:08x}.part", std::random_device()());
    std::error_code ignored;
    error = write_in_place(draft, bytes);
    if (const auto old = fs::status(target, ignored); !error && fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!error) fs::rename(draft, target, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
    std::error_code error;
    const auto size = fs::file_size(to_path(path), error);
    if (error) fail(ErrorCode::unreadable_file, "cannot read '{}': {}", path, error.message());
    if (size > max_bytes) {
        fail(ErrorCode::over_limit, "'{}' has {} bytes, and the limit is {}", path, size,
             max_bytes);
    }
    std::string bytes(size, '\0');
    std::ifstream file(to_path(path), std::ios::binary);
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        fail(ErrorCode::unreadable_file, "cannot read '{}': {}", path, last_error().message());
    }
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    const fs::path target = to_path(path);
    std::error_code error;
    // A device or a pipe, such as /dev/stdout, must not be renamed over.
    error = fs::is_other(target, error) ? write_in_place(target, bytes) : replace(target, bytes);
    if (error) fail(ErrorCode::unwritable_file, "cannot write '{}': {}", path, error.message());
}

}  // namespace vergence
