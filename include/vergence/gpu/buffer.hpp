#pragma once

#include <vergence/gpu/memory.hpp>
#include <vergence/gpu/owned.hpp>

namespace vergence::gpu {

class Buffer {
public:
    Buffer() = default;
    Buffer(const Device& device, VkDeviceSize size, VkBufferUsageFlags usage, MemoryUse use);

    VkBuffer vk() const { return buffer_.get(); }
    VkDeviceSize size() const { return size_; }
    std::byte* mapped() const { return memory_.mapped(); }

private:
    Memory memory_;
    Owned<VkBuffer> buffer_;
    VkDeviceSize size_ = 0;
};

}  // namespace vergence::gpu
