#pragma once

#include <filesystem>
#include <vector>

#include "core/paths.hpp"
#include "support/command.hpp"
#include "support/folders.hpp"

namespace vergence::test {

inline bool has_openvr_runtime() {
    const std::filesystem::path folder = to_path(built_file("tests/openvr-runtime/bin"));
    return exists(folder / "linux64/vrclient.so") || exists(folder / "vrclient_x64.dll");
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
        set_variable(entry.substr(0, equals), entry.substr(equals + 1));
    }
}

}  // namespace vergence::test
