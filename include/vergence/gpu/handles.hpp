// What a runtime and a renderer must agree on when they share a Vulkan device.
#pragma once

#include <cstdint>

#include <vulkan/vulkan_core.h>

namespace vergence::gpu {

/// A device with one queue that can draw, compute and copy.
struct DeviceHandles {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    std::uint32_t queue_index = 0;
};

/// The three steps of making a device. A runtime overrides them to add extensions and choose a GPU.
class DeviceFactory {
public:
    virtual ~DeviceFactory() = default;

    virtual VkResult create_instance(const VkInstanceCreateInfo& info, VkInstance* instance) {
        return vkCreateInstance(&info, nullptr, instance);
    }
    /// Null leaves the choice to the caller.
    virtual VkPhysicalDevice required_gpu(VkInstance /*instance*/) { return VK_NULL_HANDLE; }
    virtual VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo& info,
                                   VkDevice* device) {
        return vkCreateDevice(gpu, &info, nullptr, device);
    }
};

}  // namespace vergence::gpu
