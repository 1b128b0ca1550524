// Where tests find their files, and where they may write.
#pragma once

#include <string>
#include <string_view>

#include "core/temporary_folder.hpp"

namespace vergence::test {

std::string source_file(std::string_view relative);
std::string built_file(std::string_view relative);
/// Adds the ending that programs have on this system.
std::string built_program(std::string_view relative);
/// The manifest of the simulator's OpenXR runtime.
std::string openxr_manifest();

/// Third-party data is in the folder that `VERGENCE_TEST_DATA` names.
bool has_test_data();
std::string data_file(std::string_view relative);

#define SKIP_WITHOUT_TEST_DATA() \
    if (!vergence::test::has_test_data()) GTEST_SKIP() << "VERGENCE_TEST_DATA is not set"

/// False on Windows without the right to, and under Wine.
bool make_link(const std::string& target, const std::string& link);

class ScratchFolder : public TemporaryFolder {
public:
    std::string file(std::string_view name) const;
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;
};

}  // namespace vergence::test
