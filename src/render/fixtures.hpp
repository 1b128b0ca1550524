// Samplers, and the small images that are the same for every scene.
#pragma once

#include <vergence/scene/texture.hpp>

#include "render/staging.hpp"

namespace vergence::render {

class Fixtures {
public:
    explicit Fixtures(const gpu::Device& device);

    VkSampler sampler(const Sampler& description);
    /// Linear and clamped.
    VkSampler plain_sampler() const { return plain_sampler_; }
    VkSampler nearest_sampler() {
        return sampler({Filter::nearest, Filter::nearest, MipFilter::none});
    }
    VkSampler shadow_sampler() const { return shadow_sampler_.get(); }
    VkImageView white() const { return white_.view.get(); }
    /// Stands in for a shadow map that is not read.
    VkImageView no_shadow() const { return no_shadow_.view.get(); }
    VkImageView specular_albedo() const { return specular_albedo_.view.get(); }

private:
    const gpu::Device& device_;
    std::vector<std::pair<Sampler, gpu::Owned<VkSampler>>> samplers_;
    VkSampler plain_sampler_;
    gpu::Owned<VkSampler> shadow_sampler_;
    SampledImage white_;
    SampledImage no_shadow_;
    SampledImage specular_albedo_;
};

}  // namespace vergence::render
