// The Vulkan 1.0 objects that blend one surface of a layer over a view.
#pragma once

#include <vergence/gpu/owned.hpp>
#include <vergence/math/vector.hpp>

namespace vergence::openxr_runtime {

/// As `layer.frag` declares them.
struct SurfaceConstants {
    Vec3 eye;
    std::uint32_t is_cylinder;
    Vec3 top_left_ray;
    std::uint32_t has_alpha;
    Vec3 across;
    std::uint32_t is_unpremultiplied;
    Vec3 downward;
    std::uint32_t padding;
    Vec4 edges;
    Vec4 rectangle;
};

struct LayerPipeline {
    explicit LayerPipeline(const gpu::Device& device);

    gpu::Owned<VkRenderPass> pass;
    gpu::Owned<VkSampler> sampler;
    gpu::Owned<VkDescriptorSetLayout> set_layout;
    gpu::Owned<VkPipelineLayout> layout;
    gpu::Owned<VkPipeline> pipeline;
};

}  // namespace vergence::openxr_runtime
