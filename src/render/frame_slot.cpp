#include "render/frame_slot.hpp"

#include <array>

#include "render/compute_kernel.hpp"

namespace vergence::render {
namespace {

// The most that any GPU asks of a uniform or storage buffer's offset.
constexpr VkDeviceSize scratch_alignment = 256;
constexpr VkDeviceSize smallest_scratch = 1 << 18;
// Loading a scene needs far more than drawing it, so the excess is given back after this long.
constexpr int frames_before_shrinking = 10;

constexpr VkPipelineStageFlags upload_stages =
    VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;

// What the GPU writes for the CPU.
struct FrameResults {
    GpuCounts counts;
    std::array<std::uint64_t, 2> ticks{};
};

}  // namespace

FrameSlot::FrameSlot(const gpu::Device& device, ComputeKernel& scatter)
    : device_(device),
      scatter_(scatter),
      results_(device, sizeof(FrameResults),
               VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
               gpu::MemoryUse::download),
      commands_(device, 2) {
    std::memset(results_.mapped(), 0, sizeof(FrameResults));
    if (device.properties().limits.timestampComputeAndGraphics == VK_FALSE) return;
    timestamps_ = {device, vkCreateQueryPool, vkDestroyQueryPool,
                   VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = 2}};
}

void FrameSlot::wait() {
    if (!std::exchange(has_unread_results_, false)) return;
    commands_.wait();
    const auto [counts, ticks] = *reinterpret_cast<const FrameResults*>(results_.mapped());
    counts_ = counts;
    const double nanoseconds_a_tick = device_.properties().limits.timestampPeriod;
    if (ticks[1] < ticks[0]) return;  // The counter wrapped.
    gpu_time_ = seconds(static_cast<double>(ticks[1] - ticks[0]) * nanoseconds_a_tick * 1e-9);
}

void FrameSlot::begin() {
    wait();
    std::memset(results_.mapped(), 0, sizeof(GpuCounts));
    commands_.begin();
    oversized_frames_ =
        scratch_.size() > 8 * std::max(used_, smallest_scratch) ? oversized_frames_ + 1 : 0;
    if (oversized_frames_ > frames_before_shrinking) replace_scratch(2 * used_);
    retired_.clear();
    used_ = 0;
    gpu::barrier(uploads(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, upload_stages);
    if (timestamps_) {
        vkCmdResetQueryPool(uploads(), timestamps_.get(), 0, 2);
        vkCmdWriteTimestamp(uploads(), VK_PIPELINE_STAGE_TRANSFER_BIT, timestamps_.get(), 0);
    }
    gpu::barrier(drawing(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void FrameSlot::order_uploads() const {
    gpu::barrier(uploads(), upload_stages, upload_stages);
}

void FrameSlot::scatter(const BufferRange& places, const BufferRange& values,
                        const BufferRange& array) const {
    constexpr VkDeviceSize bytes_in_group = VkDeviceSize{128} * 16;
    order_uploads();
    scatter_.bind(uploads(), {{places}, {values}, {array}});
    ComputeKernel::dispatch_row(uploads(), (values.range + bytes_in_group - 1) / bytes_in_group);
}

void FrameSlot::submit() {
    if (timestamps_) {
        vkCmdWriteTimestamp(drawing(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 1);
        // Asking for the results on the CPU would make lavapipe wait for the next frame too.
        vkCmdCopyQueryPoolResults(drawing(), timestamps_.get(), 0, 2, results_.vk(),
                                  offsetof(FrameResults, ticks), sizeof(std::uint64_t),
                                  VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    }
    gpu::barrier(drawing(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT);
    commands_.submit();
    has_unread_results_ = true;
}

void FrameSlot::replace_scratch(VkDeviceSize size) {
    retire(std::exchange(
        scratch_,
        gpu::Buffer(device_, std::max(size, smallest_scratch),
                    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                    gpu::MemoryUse::upload)));
}

Scratch<std::byte> FrameSlot::take(std::size_t bytes) {
    const VkDeviceSize size = (bytes / scratch_alignment + 1) * scratch_alignment;
    // The new buffer holds all of this frame, so that the next one like it allocates nothing.
    if (used_ + size > scratch_.size()) replace_scratch((used_ + size) * 3 / 2);
    const VkDeviceSize offset = std::exchange(used_, used_ + size);
    return {{scratch_.vk(), offset, size}, scratch_.mapped() + offset};
}

}  // namespace vergence::render
