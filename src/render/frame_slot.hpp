// What one frame in flight owns.
#pragma once

#include <cstring>
#include <span>

#include <vergence/gpu/buffer.hpp>
#include <vergence/gpu/commands.hpp>
#include <vergence/math/units.hpp>

namespace vergence::render {

inline constexpr std::size_t frames_in_flight = 2;

using BufferRange = VkDescriptorBufferInfo;

inline BufferRange whole(const gpu::Buffer& buffer) {
    return {buffer.vk(), 0, buffer.size()};
}

/// Memory that the CPU writes and the GPU reads, until the slot is next used.
template <class T>
struct Scratch {
    BufferRange range{};
    T* data = nullptr;

    /// Exactly that many, for a shader that takes their number from the range.
    BufferRange first(std::size_t count) const {
        return {range.buffer, range.offset, count * sizeof(T)};
    }
};

/// Triangles that only the GPU knows of, summed over the views. As selection.glsl writes them.
struct GpuCounts {
    std::uint32_t in_view = 0;  ///< Of throngs, hidden or not.
    std::uint32_t in_shadows = 0;
    std::uint32_t tested = 0;  ///< For occlusion.
    std::uint32_t hidden = 0;
};

class ComputeKernel;

class FrameSlot {
public:
    FrameSlot(const gpu::Device& device, ComputeKernel& scatter);

    /// Waits for the GPU to finish this slot's previous frame, and starts a new one.
    void begin();
    void submit();
    void wait();
    /// These two are of the last frame that `begin` or `wait` saw finished.
    Duration gpu_time() const { return gpu_time_; }
    const GpuCounts& counts() const { return counts_; }
    /// Where this frame's are to be added.
    BufferRange counts_range() const { return {results_.vk(), 0, sizeof(GpuCounts)}; }

    /// For copies and kernels that fill buffers. They all run before `drawing`, however late they
    /// are recorded.
    VkCommandBuffer uploads() const { return commands_[0]; }
    /// Makes later uploads wait for earlier ones.
    void order_uploads() const;
    /// An upload of values to their places in an array. One copy command for each would cost a GPU
    /// microseconds apiece.
    void scatter(const BufferRange& places, const BufferRange& values,
                 const BufferRange& array) const;
    VkCommandBuffer drawing() const { return commands_[1]; }

    template <class T>
    Scratch<T> scratch(std::size_t count) {
        const Scratch<std::byte> bytes = take(count * sizeof(T));
        return {bytes.range, reinterpret_cast<T*>(bytes.data)};
    }

    template <class T>
    BufferRange copy(const std::vector<T>& values) {
        const Scratch<T> room = scratch<T>(values.size());
        if (!values.empty()) std::memcpy(room.data, values.data(), values.size() * sizeof(T));
        return room.range;
    }

    /// Keeps something alive until the GPU has finished this frame, and so every earlier one.
    template <class T>
    void retire(T&& object) {
        retired_.push_back(std::make_shared<std::decay_t<T>>(std::forward<T>(object)));
    }

private:
    Scratch<std::byte> take(std::size_t bytes);
    void replace_scratch(VkDeviceSize size);

    const gpu::Device& device_;
    ComputeKernel& scatter_;
    gpu::Buffer scratch_;
    VkDeviceSize used_ = 0;
    int oversized_frames_ = 0;
    std::vector<std::shared_ptr<void>> retired_;
    gpu::Owned<VkQueryPool> timestamps_;
    gpu::Buffer results_;
    bool has_unread_results_ = false;
    GpuCounts counts_;
    Duration gpu_time_;
    gpu::Commands commands_;  // Last, so that it waits for the GPU before the rest is destroyed.
};

}  // namespace vergence::render
