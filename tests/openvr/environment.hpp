#pragma once

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "support/folders.hpp"

namespace vergence::test {

inline bool has_openvr_runtime() {
    return std::filesystem::exists(built_file("tests/openvr-runtime/bin/linux64/vrclient.so"));
}

/// As `NAME=value`: what makes the real OpenVR loader open the test runtime.
inline std::vector<std::string> openvr_environment(const ScratchFolder& folder) {
    return {"VR_OVERRIDE=" + built_file("tests/openvr-runtime"), "VR_CONFIG_PATH=" + folder.path(),
            "VR_LOG_PATH=" + folder.path()};
}

/// Each is `NAME=value`.
inline void set_variables(const std::vector<std::string>& variables) {
    for (const std::string& entry : variables) {
        const std::size_t equals = entry.find('=');
        setenv(entry.substr(0, equals).c_str(), entry.c_str() + equals + 1, 1);
    }
}

}  // namespace vergence::test
