// Cuts pieces of GPU memory out of large blocks.
#pragma once

#include <list>
#include <map>
#include <mutex>

#include <vergence/gpu/memory.hpp>
#include <vergence/gpu/owned.hpp>

namespace vergence::gpu {

struct Block {
    Allocator* owner = nullptr;
    Owned<VkDeviceMemory> memory;
    std::byte* mapped = nullptr;
    std::uint32_t type = 0;
    MemoryUse use{};
    VkDeviceSize size = 0;
    std::map<VkDeviceSize, VkDeviceSize> gaps;  // Start to end.
};

class Allocator {
public:
    explicit Allocator(const Device& device);

    void allocate(Memory& piece, const VkMemoryRequirements& needs, MemoryUse use);
    void free(Memory& piece) noexcept;
    std::uint64_t allocated_bytes();

private:
    std::uint32_t choose_type(std::uint32_t allowed, MemoryUse use) const;
    Block& add_block(std::uint32_t type, MemoryUse use, VkDeviceSize size);

    const Device& device_;
    VkPhysicalDeviceMemoryProperties types_{};
    std::mutex mutex_;
    std::list<Block> blocks_;
};

}  // namespace vergence::gpu
