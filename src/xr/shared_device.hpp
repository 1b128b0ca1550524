// The host's Vulkan device, while a runtime uses it.
#pragma once

#include <vergence/core/error.hpp>
#include <vergence/gpu/device.hpp>
#include <vergence/xr/interop/vulkan.hpp>

namespace vergence {

/// Throws `unsupported` for another kind of binding. Look for OpenGL first.
inline VulkanBinding& as_vulkan(GraphicsBinding& graphics) {
    if (auto* vulkan = dynamic_cast<VulkanBinding*>(&graphics)) return *vulkan;
    throw Error(ErrorCode::unsupported,
                "the graphics binding must be a VulkanBinding or an OpenGlBinding");
}

/// Opens the binding, and closes it when destroyed.
class SharedDevice {
public:
    SharedDevice(VulkanBinding& host, gpu::DeviceFactory&& factory)
        : host_(&host), device_(host.open(factory)) {}

    const gpu::Device& device() const { return device_; }

    /// Waits for the host's work and the runtime's. It does not throw, since destructors call it,
    /// and they run after a GPU is lost too.
    void finish_work(const Log& log) noexcept {
        try {
            host_->finish_work();
        } catch (const Error& error) {
            if (!host_->is_lost()) log.warning(error.what());
        }
        vkQueueWaitIdle(device_.queue());
    }

private:
    struct Close {
        void operator()(VulkanBinding* host) const { host->close(); }
    };
    std::unique_ptr<VulkanBinding, Close> host_;
    gpu::Device device_;
};

}  // namespace vergence
