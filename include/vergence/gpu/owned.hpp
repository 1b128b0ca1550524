// Vulkan objects that destroy themselves.
#pragma once

#include <utility>

#include <vergence/gpu/device.hpp>

namespace vergence::gpu {

template <class T>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, T, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, T object, Destroy destroy)
        : device_(device), object_(object), destroy_(destroy) {}

    /// `Owned<VkFence>(device, vkCreateFence, vkDestroyFence, info)`.
    template <class Create, class Info>
    Owned(const Device& device, Create create, Destroy destroy, const Info& info)
        : device_(device.vk()), destroy_(destroy) {
        check(create(device_, &info, nullptr, &object_), "creating a Vulkan object");
    }

    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(object_, other.object_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (object_ != VK_NULL_HANDLE) destroy_(device_, object_, nullptr);
    }

    T get() const { return object_; }
    const T* address() const { return &object_; }
    explicit operator bool() const { return object_ != VK_NULL_HANDLE; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    T object_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

}  // namespace vergence::gpu
