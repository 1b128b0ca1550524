// Passes that record their own Vulkan commands.
#pragma once

#include <vergence/core/view_targets.hpp>
#include <vergence/gpu/device.hpp>
#include <vergence/render/settings.hpp>

namespace vergence {

/// A stereo pass is called inside dynamic rendering with the viewport and scissor set: once, or
/// once for each view in two-pass mode and in lavapipe's multiview. `shaders/vergence/stereo.glsl`
/// hides the difference.
struct VulkanPassContext {
    const gpu::Device& device;
    VkCommandBuffer commands;
    const Viewpoint& viewpoint;
    TargetShape shape;
    StereoMode stereo;
    std::uint32_t view;  ///< Where each has its own pass.
    std::uint32_t view_mask;
    VkFormat color_format;
    VkFormat depth_format;
    std::uint32_t samples;
    /// A uniform block that starts with `mat4 to_clip[4]`, for each view's late pose. Those take a
    /// world position less the head's position in `viewpoint`.
    VkDescriptorBufferInfo frame_block;
    VkPipelineCreateFlags pipeline_flags = 0;  ///< What foveation requires of a pipeline.
};

}  // namespace vergence
