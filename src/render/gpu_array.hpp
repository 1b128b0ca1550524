// An array that stays on the GPU, where only the elements that change are sent.
#pragma once

#include "core/fail.hpp"
#include "render/frame_slot.hpp"

namespace vergence::render {

template <class T>
class GpuArray {
public:
    BufferRange range() const { return whole(buffer_); }
    /// The same bytes, as texels of four integers.
    VkBufferView texels() const { return texels_.get(); }

    /// Refuses a count for which `reserve` might outgrow what a shader can read.
    static void check_fits(const gpu::Device& device, std::size_t count, const char* things) {
        const VkPhysicalDeviceLimits& limits = device.properties().limits;
        const std::size_t bytes = std::min<std::size_t>(
            limits.maxStorageBufferRange, std::size_t{16} * limits.maxTexelBufferElements);
        const std::size_t most = bytes / sizeof(T) * 4 / 5;
        if (count <= most) return;
        fail(ErrorCode::over_limit, "the scene has {} {}, and this GPU can hold {}", count, things,
             most);
    }

    /// Growing keeps the contents.
    void reserve(const gpu::Device& device, FrameSlot& slot, std::size_t count) {
        const VkDeviceSize needed = std::max<std::size_t>(count, 16) * sizeof(T);
        if (needed <= buffer_.size()) return;
        gpu::Buffer larger(device, std::max(needed, buffer_.size() * 5 / 4),
                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                               VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                           gpu::MemoryUse::device);
        if (buffer_.size() > 0) {
            const VkBufferCopy all{0, 0, buffer_.size()};
            vkCmdCopyBuffer(slot.uploads(), buffer_.vk(), larger.vk(), 1, &all);
        }
        slot.retire(std::exchange(
            texels_, {device, vkCreateBufferView, vkDestroyBufferView,
                      VkBufferViewCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                             .buffer = larger.vk(),
                                             .format = VK_FORMAT_R32G32B32A32_UINT,
                                             .range = VK_WHOLE_SIZE}}));
        slot.retire(std::exchange(buffer_, std::move(larger)));
    }

    /// Starts up to `count` writes, each to a different element.
    void begin_writes(FrameSlot& slot, std::size_t count) {
        written_ = 0;
        if (count == 0) return;
        places_ = slot.scratch<std::uint32_t>(count);
        values_ = slot.scratch<T>(count);
    }

    void write(std::uint32_t index, const T& value) {
        places_.data[written_] = index;
        values_.data[written_++] = value;
    }

    void end_writes(const FrameSlot& slot) const {
        if (written_ > 0) slot.scatter(places_.first(written_), values_.first(written_), range());
    }

private:
    static_assert(sizeof(T) % 16 == 0, "scatter.comp moves 16 bytes at a time");

    gpu::Buffer buffer_;
    gpu::Owned<VkBufferView> texels_;
    Scratch<std::uint32_t> places_;
    Scratch<T> values_;
    std::size_t written_ = 0;
};

}  // namespace vergence::render
