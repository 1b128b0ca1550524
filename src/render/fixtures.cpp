#include "render/fixtures.hpp"

#include <cstring>

#include "render/ggx.hpp"
#include "render/pipeline.hpp"

namespace vergence::render {
namespace {

VkSamplerCreateInfo sampler_info(const Sampler& sampler) {
    const auto filter = [](Filter how) {
        return how == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    };
    const auto wrap = [](Wrap how) {
        if (how == Wrap::clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        return how == Wrap::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                   : VK_SAMPLER_ADDRESS_MODE_REPEAT;
    };
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filter(sampler.magnify),
            .minFilter = filter(sampler.minify),
            .mipmapMode = sampler.mipmaps == MipFilter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                               : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = wrap(sampler.wrap_u),
            .addressModeV = wrap(sampler.wrap_v),
            .maxLod = VK_LOD_CLAMP_NONE};
}

constexpr Sampler clamped{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};

// Across by the root of the viewing cosine, since it changes fastest near grazing; down by
// roughness.
void stage_specular_albedo(Staging& staging, SampledImage& table) {
    constexpr std::uint32_t size = 32;
    auto* texel = reinterpret_cast<std::uint16_t*>(
        staging.make(table, {VK_FORMAT_R16G16_UNORM, {size, size}}));
    const auto center = [](std::uint32_t i) { return (static_cast<float>(i) + 0.5F) / size; };
    for (std::uint32_t y = 0; y < size; ++y) {
        for (std::uint32_t x = 0; x < size; ++x) {
            const Vec2 terms = ggx_albedo(center(x) * center(x), center(y));
            const Vec2 fixed = terms * (0xFFFF / std::max(terms.x + terms.y, 1.0F));
            *texel++ = static_cast<std::uint16_t>(fixed.x);
            *texel++ = static_cast<std::uint16_t>(fixed.y);
        }
    }
}

}  // namespace

Fixtures::Fixtures(const gpu::Device& device) : device_(device) {
    samplers_.emplace_back(
        Sampler{.mipmaps = MipFilter::none, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp},
        gpu::Owned<VkSampler>(device, vkCreateSampler, vkDestroySampler, sampler_info(clamped)));
    plain_sampler_ = samplers_.back().second.get();
    VkSamplerCreateInfo comparing = sampler_info(clamped);
    comparing.mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    comparing.compareEnable = VK_TRUE;
    comparing.compareOp = VK_COMPARE_OP_LESS_OR_EQUAL;
    shadow_sampler_ = {device, vkCreateSampler, vkDestroySampler, comparing};

    Staging staging(device);
    std::memset(staging.make(white_, {.size = {1, 1}}), 0xFF, sizeof(Pixel));
    stage_specular_albedo(staging, specular_albedo_);
    no_shadow_.image = {device, {shadow_format, {1, 1}, VK_IMAGE_USAGE_SAMPLED_BIT}};
    const gpu::ImageRange depth{no_shadow_.image.vk(), shadow_format};
    no_shadow_.view = gpu::make_view(device, depth, VK_IMAGE_VIEW_TYPE_2D_ARRAY);
    device.run([&](VkCommandBuffer commands) {
        staging.record(commands);
        gpu::transition(commands, depth, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
}

VkSampler Fixtures::sampler(const Sampler& description) {
    for (const auto& [known, made] : samplers_) {
        if (known == description) return made.get();
    }
    VkSamplerCreateInfo info = sampler_info(description);
    // In a headset most surfaces are seen at a slant. A software driver cannot afford this.
    const bool is_smooth = description.magnify == Filter::linear &&
                           description.minify == Filter::linear &&
                           description.mipmaps == MipFilter::linear;
    if (is_smooth && device_.features().samplerAnisotropy == VK_TRUE && !device_.is_software()) {
        info.anisotropyEnable = VK_TRUE;
        info.maxAnisotropy = 8;
    }
    samplers_.emplace_back(description,
                           gpu::Owned<VkSampler>(device_, vkCreateSampler, vkDestroySampler, info));
    return samplers_.back().second.get();
}

}  // namespace vergence::render
