#pragma once

#include <string>

namespace vergence {

/// A new folder that only this user can enter, removed with all that it holds.
class TemporaryFolder {
public:
    /// Throws `unwritable_file`.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace vergence
