// The simulator's OpenXR runtime, loaded into the test by the stock loader.
#pragma once

#include <gtest/gtest.h>

#include <vergence/simulator/simulator.hpp>
#include <vergence/xr/interop/device_binding.hpp>

#include "core/json.hpp"
#include "simulator/runtime_settings.hpp"
#include "support/folders.hpp"
#include "support/messages.hpp"

namespace vergence::test {

/// Sets the environment up, so that the next instance starts a new run. `steps` is a script's list,
/// without its brackets. With no number of frames, the run does not end with the script.
class SimulatedRun {
public:
    explicit SimulatedRun(const std::string& steps = "", RuntimeSettings chosen = {});

    /// As of the last time that a session or instance was destroyed.
    Json report() const;
    /// One a line.
    std::string broken_rules() const;

    ScratchFolder folder;
    RuntimeSettings settings;
};

/// Our OpenXR backend on such a run.
class BackendRun : public SimulatedRun {
public:
    explicit BackendRun(const std::string& steps = "", RuntimeSettings chosen = {},
                        RuntimeOptions options = {}, VulkanBinding* binding = nullptr);

    /// A whole turn of the loop, which submits its images as they are.
    const Frame& turn();
    /// Turns until a frame has the event. Throws if none does for long.
    const Frame& until(EventType event);
    /// Closes the backend, expects that it broke no rule, and returns the report.
    Json finish();

    Messages messages;
    DeviceBinding graphics;
    std::unique_ptr<Runtime> runtime;
    std::vector<Layer> layers;
};

/// Expects that two backends gave the same frame, apart from rounding.
void expect_same_frame(const Frame& frame, const Frame& expected);

}  // namespace vergence::test
