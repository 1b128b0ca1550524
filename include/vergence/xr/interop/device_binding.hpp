// A ready-made Vulkan binding, for a host that has no device of its own.
#pragma once

#include <optional>
#include <utility>

#include <vergence/gpu/device.hpp>
#include <vergence/xr/interop/vulkan.hpp>

namespace vergence {

/// To keep objects on the device, derive from this and destroy them in `close`.
class DeviceBinding : public VulkanBinding {
public:
    explicit DeviceBinding(gpu::DeviceOptions options = {}) : options_(std::move(options)) {}

    /// Null while no runtime is connected.
    const gpu::Device* device() const { return device_ ? &*device_ : nullptr; }

    gpu::DeviceHandles open(gpu::DeviceFactory& factory) override {
        return device_.emplace(options_, factory).handles();
    }
    void finish_work() override { device_->wait_idle(); }
    void close() noexcept override { device_.reset(); }

private:
    gpu::DeviceOptions options_;
    std::optional<gpu::Device> device_;
};

}  // namespace vergence
