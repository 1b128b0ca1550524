// The resources that drawing shaders see, all in one pipeline layout.
#pragma once

#include "render/frame_slot.hpp"
#include "render/push_layout.hpp"
#include "render/shader_data.hpp"

namespace vergence::render {

class Bindings {
public:
    explicit Bindings(const gpu::Device& device);

    VkPipelineLayout layout() const { return layout_.vk(); }

    /// These take effect at the next `flush`, and last until they are set again.
    void set(std::uint32_t binding, const BufferRange& range);
    void set(std::uint32_t binding, VkBufferView texels);
    void set(std::uint32_t binding, VkImageView view, VkSampler sampler);
    /// Pushes the bindings that have changed.
    void flush(VkCommandBuffer commands) {
        if (changed_ != 0) layout_.push(commands, resources_, std::exchange(changed_, 0));
    }
    /// For a new command buffer, or after someone else has bound their own: push them all again.
    void forget_pushed() { changed_ = ~0U; }

    void push(VkCommandBuffer commands, const PassBlock& block) const {
        layout_.push_constants(commands, block);
    }

private:
    PushLayout layout_;
    std::array<Resource, binding::count> resources_{};
    std::uint32_t changed_ = 0;
};

}  // namespace vergence::render
