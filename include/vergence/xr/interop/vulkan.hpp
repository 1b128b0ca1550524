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
    /// True, until `close`, if the device has failed. The next `wait_frame` then gives it back and
    /// reports `runtime_lost`, and a later one opens a new device and reports `resumed`.
    virtual bool is_lost() const { return false; }
};

}  // namespace vergence
