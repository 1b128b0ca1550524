// The one pipeline layout that every pass uses, and pushing resources into it.
#pragma once

#include "render/frame_slot.hpp"
#include "render/shader_data.hpp"

namespace vergence::render {

class Bindings {
public:
    explicit Bindings(const gpu::Device& device);

    VkPipelineLayout layout() const { return layout_.get(); }

    /// These take effect at the next `flush`, and last until they are set again.
    void set(std::uint32_t binding, const BufferRange& range);
    void set(std::uint32_t binding, VkImageView view, VkSampler sampler);
    /// Pushes the bindings that have changed.
    void flush(VkCommandBuffer commands);
    /// For a new command buffer, or after someone else has bound their own: push them all again.
    void forget_pushed() { changed_ = (1U << binding::count) - 1; }

    void push(VkCommandBuffer commands, const PassBlock& block) const;

private:
    gpu::Owned<VkDescriptorSetLayout> set_layout_;
    gpu::Owned<VkPipelineLayout> layout_;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors_;
    std::array<BufferRange, binding::count> buffers_{};
    std::array<VkDescriptorImageInfo, binding::count> images_{};
    std::uint32_t changed_ = 0;
};

}  // namespace vergence::render
