// Lavapipe allocates every command and each of its arguments apart. Freeing them, scattered over
// the heap, took a quarter of a frame's CPU time, so its pools get memory that lies in a row.
#pragma once

#include <memory>

#include <vergence/gpu/device.hpp>

namespace vergence::gpu {

class CommandPool {
public:
    explicit CommandPool(const Device& device);
    CommandPool(const CommandPool&) = delete;
    CommandPool& operator=(const CommandPool&) = delete;
    ~CommandPool();

    VkCommandPool vk() const { return pool_; }
    /// Call it once the buffers have been allocated, which would never give their part back.
    void start_row();

private:
    void* allocate(std::size_t size, std::size_t alignment);
    void* reallocate(void* old, std::size_t size, std::size_t alignment);
    void free(void* memory);

    VkDevice device_;
    VkAllocationCallbacks callbacks_{};
    const VkAllocationCallbacks* allocator_;  // Null for a real GPU.
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::unique_ptr<std::byte[]> row_;
    std::size_t used_ = 0;
    std::size_t allocations_in_row_ = 0;  // The row starts again when all have been freed.
};

}  // namespace vergence::gpu
