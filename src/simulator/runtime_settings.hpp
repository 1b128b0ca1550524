// How a program's environment sets up the simulator's OpenXR runtime.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <vergence/simulator/headset.hpp>

namespace vergence {

/// Each field is the variable `VERGENCE_SIMULATOR_` and its name in capitals. Empty means none.
struct RuntimeSettings {
    std::string headset{default_headset_name};
    std::string script{};
    std::string screenshot{};
    std::string report{};
    std::string without{};     ///< Extensions not to offer, between commas.
    std::uint64_t frames = 0;  ///< With 0, the session ends when the script does.
    double render_scale = 1;
    bool window = false;
    std::string fail{};         ///< A function of the runtime, one call of which is to fail.
    std::uint64_t fail_at = 1;  ///< Which call, counted from 1.
    int fail_with = -2;         ///< Its result. This is XR_ERROR_RUNTIME_FAILURE.

    /// Throws `bad_usage` for a variable that should be a number and is not.
    static RuntimeSettings from_environment();
    /// As `NAME=value`.
    std::vector<std::string> to_environment() const;

    friend bool operator==(const RuntimeSettings&, const RuntimeSettings&) = default;
};

}  // namespace vergence
