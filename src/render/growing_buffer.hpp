#pragma once

#include "render/frame_slot.hpp"

namespace vergence::render {

/// Makes `buffer` hold at least `size` bytes on the GPU. Returns whether that lost its contents.
inline bool make_room(gpu::Buffer& buffer, VkDeviceSize size, const gpu::Device& device,
                      FrameSlot& slot) {
    if (size <= buffer.size()) return false;
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    slot.retire(std::exchange(buffer, {device, (size / 3 + 1) * 4, usage, gpu::MemoryUse::device}));
    return true;
}

}  // namespace vergence::render
