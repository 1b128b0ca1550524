// What stands in for a compositor: images to draw into.
#pragma once

#include <optional>

#include <vergence/gpu/target_images.hpp>

#include "xr/shared_device.hpp"

namespace vergence {

class SimulatedDisplay {
public:
    /// `graphics` may be null, and then there are never any images.
    SimulatedDisplay(VulkanBinding* graphics, bool has_depth, Log log);
    SimulatedDisplay(const SimulatedDisplay&) = delete;
    SimulatedDisplay& operator=(const SimulatedDisplay&) = delete;
    ~SimulatedDisplay();

    /// Takes the host's device, or gives it back as a lost runtime does. A device that has failed
    /// is given back in any case. Returns whether the display is connected now.
    bool set_connected(bool connected);
    const ViewTargets* acquire(const TargetShape& shape);

private:
    VulkanBinding* graphics_;
    bool has_depth_;
    Log log_;
    std::optional<SharedDevice> shared_;
    std::optional<gpu::TargetImages> images_;
};

}  // namespace vergence
