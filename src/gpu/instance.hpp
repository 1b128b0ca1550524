// A Vulkan instance, with the validation layer if it is wanted.
#pragma once

#include <vergence/gpu/device.hpp>

namespace vergence::gpu {

inline constexpr const char* driver_advice =
    "install your GPU's Vulkan driver, or Mesa's (mesa-vulkan-drivers), which needs no GPU";

class Instance {
public:
    Instance(const DeviceOptions& options, DeviceFactory& factory);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    VkInstance vk() const { return instance_; }

private:
    Log log_;
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace vergence::gpu
