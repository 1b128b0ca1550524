// Making one graphics pipeline.
#pragma once

#include <span>

#include <vergence/gpu/owned.hpp>
#include <vergence/render/settings.hpp>
#include <vergence/scene/mesh.hpp>

namespace vergence::render {

inline constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;

/// SPIR-V, told apart by its address.
struct ShaderCode {
    const std::uint32_t* words = nullptr;
    std::size_t count = 0;

    ShaderCode() = default;
    ShaderCode(std::span<const std::uint32_t> code) : words(code.data()), count(code.size()) {}
    friend auto operator<=>(const ShaderCode&, const ShaderCode&) = default;
};

enum class Blend : std::uint8_t { none, alpha, additive };

struct PipelineDescription {
    ShaderCode vertex{};
    ShaderCode fragment{};
    std::uint32_t features = 0;
    Topology topology = Topology::triangles;
    Blend blend = Blend::none;
    bool writes_depth = false;
    bool reads_mesh = false;  ///< Its culling and front face are then set while drawing.
    /// Replaces `vertex` where views are not side by side. Clip distances slow a GPU down even if
    /// they clip nothing, and no specialisation takes them away.
    ShaderCode seamless_vertex{};

    friend auto operator<=>(const PipelineDescription&, const PipelineDescription&) = default;
};

/// What all of a frame's pipelines have in common.
struct PipelineSetup {
    StereoMode stereo{};
    std::uint32_t view_count = 0;
    std::uint32_t samples = 1;
    VkFormat color_format{};
    VkFormat depth_format{};
    std::uint32_t features = 0;  ///< Shadows and lights.

    /// Multiview, but with a pass and a view mask for each view. Lavapipe needs that: given several
    /// views at once, it draws one view's clipped triangles into another's layer.
    bool splits_multiview = false;
    bool is_foveated = false;

    std::uint32_t pass_count() const {
        return stereo == StereoMode::two_pass || splits_multiview ? view_count : 1;
    }
    std::uint32_t view_mask(std::uint32_t pass) const {
        if (stereo != StereoMode::multiview) return 0;
        return splits_multiview ? 1U << pass : (1U << view_count) - 1;
    }
    /// How many times an instance is repeated for the views.
    std::uint32_t repeats() const { return stereo == StereoMode::instanced ? view_count : 1; }
    VkPipelineCreateFlags pipeline_flags() const {
        return is_foveated ? VK_PIPELINE_CREATE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
                           : 0;
    }
    friend bool operator==(const PipelineSetup&, const PipelineSetup&) = default;
};

gpu::Owned<VkShaderModule> make_shader(const gpu::Device& device, const ShaderCode& code);

/// May be called from any thread.
gpu::Owned<VkPipeline> make_pipeline(const gpu::Device& device, VkPipelineLayout layout,
                                     VkPipelineCache cache, const PipelineSetup& setup,
                                     const PipelineDescription& description, std::uint32_t pass);

}  // namespace vergence::render
