#pragma once

#include <vergence/app/options.hpp>
#include <vergence/simulator/replay.hpp>
#include <vergence/simulator/simulator.hpp>

namespace vergence {

struct ChosenRuntime {
    std::unique_ptr<Runtime> runtime{};  ///< It records, if that was asked for.
    Runtime* unrecorded = nullptr;       ///< The same, behind the recorder's back.
    Simulator* simulator = nullptr;
    Replay* replay = nullptr;

    bool is_real() const { return simulator == nullptr && replay == nullptr; }
    bool has_played_out() const {
        return simulator != nullptr ? simulator->is_finished()
                                    : replay != nullptr && replay->is_finished();
    }
};

/// Logs which runtime it took, and why it passed over the others. Either pointer may be null.
ChosenRuntime choose_runtime(const AppOptions& options, VulkanBinding* graphics,
                             const Window* window);

}  // namespace vergence
