#include <vergence/gpu/commands.hpp>

#include "gpu/command_pool.hpp"

namespace vergence::gpu {

Commands::Commands(const Device& device, std::uint32_t buffer_count)
    : device_(device),
      pool_(std::make_unique<CommandPool>(device)),
      fence_(device, vkCreateFence, vkDestroyFence,
             VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}),
      buffers_(buffer_count) {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_->vk(),
                                           .commandBufferCount = buffer_count};
    check(vkAllocateCommandBuffers(device.vk(), &info, buffers_.data()), "making command buffers");
    pool_->start_row();
}

Commands::~Commands() {
    if (pending_) vkWaitForFences(device_.vk(), 1, fence_.address(), VK_TRUE, UINT64_MAX);
}

VkCommandBuffer Commands::begin() {
    wait();
    check(vkResetCommandPool(device_.vk(), pool_->vk(), 0), "resetting commands");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    for (VkCommandBuffer buffer : buffers_) {
        check(vkBeginCommandBuffer(buffer, &info), "starting commands");
    }
    return buffers_.front();
}

void Commands::submit(VkSubmitInfo semaphores) {
    for (VkCommandBuffer buffer : buffers_) check(vkEndCommandBuffer(buffer), "recording commands");
    semaphores.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
    semaphores.commandBufferCount = static_cast<std::uint32_t>(buffers_.size());
    semaphores.pCommandBuffers = buffers_.data();
    check(vkQueueSubmit(device_.queue(), 1, &semaphores, fence_.get()), "submitting commands");
    pending_ = true;
}

void Commands::wait() {
    if (!std::exchange(pending_, false)) return;
    check(vkWaitForFences(device_.vk(), 1, fence_.address(), VK_TRUE, UINT64_MAX), "drawing");
    check(vkResetFences(device_.vk(), 1, fence_.address()), "resetting a fence");
}

bool Commands::is_finished() const {
    return !pending_ || vkGetFenceStatus(device_.vk(), fence_.get()) != VK_NOT_READY;
}

void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to) {
    const VkMemoryBarrier memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

}  // namespace vergence::gpu
