#include "core/temporary_folder.hpp"

#include <random>

#include "core/fail.hpp"
#include "core/paths.hpp"

namespace vergence {

TemporaryFolder::TemporaryFolder() {
    namespace fs = std::filesystem;
    std::random_device random;
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    const fs::path folder = parent / fmt::format("vergence-{:08x}{:08x}", random(), random());
    if (error || !fs::create_directory(folder, error)) {
        fail(ErrorCode::unwritable_file,
             "cannot make a temporary folder: {}; check TMPDIR, or TMP on Windows",
             error.message());
    }
    fs::permissions(folder, fs::perms::owner_all, error);
    path_ = to_utf8(fs::absolute(folder));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(to_path(path_), ignored);
}

}  // namespace vergence
