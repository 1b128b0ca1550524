#include "app/runtime_choice.hpp"

#include <vergence/xr/interop/vulkan.hpp>
#include <vergence/xr/openvr.hpp>
#include <vergence/xr/openxr.hpp>
#include <vergence/xr/recording.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

struct RealRuntime {
    RuntimeChoice choice;
    const char* name;
    std::unique_ptr<Runtime> (*open)(RuntimeOptions, GraphicsBinding&);
};

constexpr RealRuntime real_runtimes[] = {
    {RuntimeChoice::openxr, "OpenXR", open_openxr},
    {RuntimeChoice::openvr, "OpenVR", open_openvr},
};

// Null if `auto` should go on to the simulator, for the `reasons` given.
std::unique_ptr<Runtime> open_real(RuntimeChoice choice, const RuntimeOptions& options,
                                   GraphicsBinding& graphics, std::vector<std::string>& reasons) {
    for (const RealRuntime& real : real_runtimes) {
        if (choice == real.choice) return real.open(options, graphics);
        if (choice != RuntimeChoice::automatic) continue;
        try {
            return real.open(options, graphics);
        } catch (const Error& error) {
            reasons.push_back(fmt::format("not using {}: {}", real.name, error.what()));
        }
    }
    return nullptr;
}

void open_simulated(const AppOptions& options, const RuntimeOptions& shared,
                    VulkanBinding* graphics, const Window* window, ChosenRuntime& chosen) {
    const bool paced = window != nullptr;
    if (!options.replay.empty() && is_recording(options.replay)) {
        auto replay =
            std::make_unique<Replay>(ReplayOptions{options.replay, paced}, shared, graphics);
        chosen.replay = replay.get();
        chosen.runtime = std::move(replay);
        return;
    }
    SimulatorOptions simulated{.script = !options.replay.empty() ? load_head_motion(options.replay)
                                         : !options.script.empty() ? load_script(options.script)
                                                                   : options.steps,
                               .desktop = paced ? &window->input() : nullptr,
                               .paced = paced};
    // A script with no steps is over at once, like any other that has nothing more to do.
    if (!options.script.empty() && simulated.script.empty()) simulated.script.emplace_back();
    if (!options.headset.empty()) simulated.headset = load_headset(options.headset);
    if (options.head) simulated.head = *options.head;
    auto simulator = std::make_unique<Simulator>(std::move(simulated), shared, graphics);
    chosen.simulator = simulator.get();
    chosen.runtime = std::move(simulator);
}

void announce(const ChosenRuntime& chosen, const Log& log) {
    const RuntimeInfo& info = chosen.runtime->info();
    if (!chosen.is_real()) {
        log.info(fmt::format("using the simulator ({})", info.headset));
    } else if (info.headset.empty()) {
        log.info(fmt::format("using {}, and waiting for its headset", chosen.runtime->name()));
    } else {
        log.info(
            fmt::format("using {} ({}, {})", chosen.runtime->name(), info.runtime, info.headset));
    }
}

}  // namespace

ChosenRuntime choose_runtime(const AppOptions& options, VulkanBinding* graphics,
                             const Window* window) {
    const RuntimeOptions shared{.name = options.name,
                                .log = options.log,
                                .actions = options.actions,
                                .wait = options.wait,
                                .reference_space = options.reference_space,
                                .view_configuration = options.view_configuration,
                                .blend_mode = options.blend_mode,
                                .extensions = options.extensions};
    const bool must_simulate =
        options.runtime == RuntimeChoice::simulator || graphics == nullptr || is_scripted(options);
    ChosenRuntime chosen;
    std::vector<std::string> reasons;
    if (!must_simulate) chosen.runtime = open_real(options.runtime, shared, *graphics, reasons);
    if (!chosen.runtime) open_simulated(options, shared, graphics, window, chosen);

    // Only now, so that a failure to start is the only message.
    for (const std::string& reason : reasons) options.log.info(reason);
    if (options.runtime != RuntimeChoice::simulator) announce(chosen, options.log);
    chosen.unrecorded = chosen.runtime.get();
    if (!options.record.empty()) {
        chosen.runtime = record(std::move(chosen.runtime), options.record, options.recording_note);
    }
    return chosen;
}

}  // namespace vergence
