// What the runtime saw a program do.
#pragma once

#include <map>

#include <vergence/simulator/simulator.hpp>

#include "simulator/runtime_settings.hpp"

namespace vergence::openxr_runtime {

struct Report {
    bool has_ended = false;    ///< The program has been told to exit.
    std::uint64_t frames = 0;  ///< That were shown and had layers.
    std::uint64_t sessions = 0;
    std::uint64_t idle_polls = 0;
    std::size_t layers = 0;  ///< In the last of those frames.
    /// Metres to what is in the middle of the first view, by the depth of the frame that was asked
    /// to be the last.
    std::optional<double> middle_depth{};
    std::vector<std::string> broken_rules{};
    std::map<std::string_view, std::uint64_t> calls{};

    /// Returns whether it is the call that `settings` say is to fail. The name must be a literal.
    bool count_call(std::string_view function, const RuntimeSettings& settings) {
        return ++calls[function] == settings.fail_at && function == settings.fail;
    }
    std::string to_json(std::span<const HapticPulse> haptics) const;
};

}  // namespace vergence::openxr_runtime
