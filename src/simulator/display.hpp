// What stands in for a compositor: images to draw into.
#pragma once

#include <optional>

#include <vergence/gpu/target_images.hpp>
#include <vergence/xr/interop/vulkan.hpp>

namespace vergence {

class SimulatedDisplay {
public:
    /// `graphics` may be null, and then there are never any images.
    SimulatedDisplay(VulkanBinding* graphics, bool has_depth);
    SimulatedDisplay(const SimulatedDisplay&) = delete;
    SimulatedDisplay& operator=(const SimulatedDisplay&) = delete;
    ~SimulatedDisplay();

    /// Takes the host's device, or gives it back as a lost runtime does.
    void set_connected(bool connected);
    const ViewTargets* acquire(const TargetShape& shape);

private:
    void drop_images();

    VulkanBinding* graphics_;
    bool has_depth_;
    std::optional<gpu::Device> device_;
    std::optional<gpu::TargetImages> images_;
};

}  // namespace vergence
