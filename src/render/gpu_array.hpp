// An array that stays on the GPU, where only the elements that change are sent.
#pragma once

#include "render/frame_slot.hpp"

namespace vergence::render {

template <class T>
class GpuArray {
public:
    BufferRange range() const { return whole(buffer_); }

    /// Growing keeps the contents.
    void reserve(const gpu::Device& device, FrameSlot& slot, std::size_t count) {
        const VkDeviceSize needed = std::max<std::size_t>(count, 16) * sizeof(T);
        if (needed <= buffer_.size()) return;
        gpu::Buffer larger(device, std::max(needed, buffer_.size() * 5 / 4),
                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                               VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                           gpu::MemoryUse::device);
        if (buffer_.size() > 0) {
            const VkBufferCopy all{0, 0, buffer_.size()};
            vkCmdCopyBuffer(slot.uploads(), buffer_.vk(), larger.vk(), 1, &all);
        }
        slot.retire(std::exchange(buffer_, std::move(larger)));
    }

    /// Starts up to `count` writes, each to a different element.
    void begin_writes(FrameSlot& slot, std::size_t count) {
        staging_ = slot.scratch<T>(count);
        next_ = staging_.data;
        run_end_ = no_run;
    }

    /// Whether writing this element now would cost no further copy command.
    bool continues_run(std::uint32_t index) const { return index == run_end_; }

    void write(std::uint32_t index, const T& value) {
        if (!continues_run(index)) {
            end_run();
            const VkDeviceSize source = staging_.range.offset + (next_ - staging_.data) * sizeof(T);
            runs_.push_back({source, index * sizeof(T), 0});
        }
        *next_++ = value;
        run_end_ = index + 1;
    }

    void end_writes(const FrameSlot& slot) {
        if (runs_.empty()) return;
        end_run();
        slot.order_uploads();
        vkCmdCopyBuffer(slot.uploads(), staging_.range.buffer, buffer_.vk(),
                        static_cast<std::uint32_t>(runs_.size()), runs_.data());
        runs_.clear();
    }

private:
    static constexpr std::uint32_t no_run = 0xFFFF'FFFF;

    void end_run() {
        if (!runs_.empty()) runs_.back().size = run_end_ * sizeof(T) - runs_.back().dstOffset;
    }

    gpu::Buffer buffer_;
    Scratch<T> staging_;
    T* next_ = nullptr;
    std::uint32_t run_end_ = no_run;
    std::vector<VkBufferCopy> runs_;
};

}  // namespace vergence::render
