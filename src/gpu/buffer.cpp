#include <vergence/gpu/buffer.hpp>

namespace vergence::gpu {

Buffer::Buffer(const Device& device, VkDeviceSize size, VkBufferUsageFlags usage, MemoryUse use)
    : buffer_(device, vkCreateBuffer, vkDestroyBuffer,
              VkBufferCreateInfo{
                  .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage}),
      size_(size) {
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device.vk(), vk(), &needs);
    memory_ = Memory(device, needs, use);
    check(vkBindBufferMemory(device.vk(), vk(), memory_.vk(), memory_.offset()), "making a buffer");
}

}  // namespace vergence::gpu
