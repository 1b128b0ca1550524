// A piece of GPU memory.
#pragma once

#include <cstddef>

#include <vergence/gpu/device.hpp>

namespace vergence::gpu {

enum class MemoryUse : std::uint8_t {
    device,    ///< Fastest for the GPU.
    upload,    ///< Mapped, for the CPU to write.
    download,  ///< Mapped, for the CPU to read.
};

/// Cut from a larger block, since drivers allow only a few thousand allocations.
class Memory {
public:
    Memory() = default;
    Memory(const Device& device, const VkMemoryRequirements& needs, MemoryUse use);
    Memory(Memory&& other) noexcept;
    Memory& operator=(Memory&& other) noexcept;
    ~Memory();

    VkDeviceMemory vk() const;
    VkDeviceSize offset() const { return offset_; }
    /// Coherent. Only for memory that is not `MemoryUse::device`.
    std::byte* mapped() const;

private:
    friend class Allocator;
    struct Block* block_ = nullptr;
    VkDeviceSize offset_ = 0;
    VkDeviceSize size_ = 0;
};

}  // namespace vergence::gpu
