// Giving a runtime the host's Vulkan device.
#pragma once

#include <vergence/gpu/handles.hpp>
#include <vergence/xr/runtime.hpp>

namespace vergence {

class VulkanBinding : public GraphicsBinding {
public:
    /// Makes the device through `factory`, which lets the runtime choose the GPU and add
    /// extensions. It is called when a headset is found, and again after each `close`.
    virtual gpu::DeviceHandles open(gpu::DeviceFactory& factory) = 0;
};

}  // namespace vergence
