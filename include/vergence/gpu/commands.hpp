// Command buffers that are recorded, submitted and reused.
#pragma once

#include <memory>
#include <vector>

#include <vergence/gpu/owned.hpp>

namespace vergence::gpu {

class CommandPool;

/// One or more command buffers that go to the queue together, in order. Needs only Vulkan 1.0.
class Commands {
public:
    explicit Commands(const Device& device, std::uint32_t buffer_count = 1);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    /// Waits for the previous submission, starts every buffer afresh and returns the first.
    VkCommandBuffer begin();
    VkCommandBuffer operator[](std::size_t index) const { return buffers_[index]; }
    /// `semaphores` may give the fields of a submission that name semaphores.
    void submit(VkSubmitInfo semaphores = {});
    void wait();
    /// Whether `wait` would return at once.
    bool is_finished() const;

private:
    const Device& device_;
    std::unique_ptr<CommandPool> pool_;
    Owned<VkFence> fence_;
    std::vector<VkCommandBuffer> buffers_;
    bool pending_ = false;
};

/// Makes what `from` wrote visible to what `to` reads or writes, in all memory.
void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to);

}  // namespace vergence::gpu
