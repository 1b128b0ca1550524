// A texture on the GPU, with its mipmaps.
#pragma once

#include <bit>

#include <vergence/scene/texture.hpp>

#include "render/uploader.hpp"

namespace vergence::render {

class GpuTexture final : public GpuAsset {
public:
    GpuTexture(Texture source, bool is_srgb, VkSampler sampler)
        : source_(std::move(source)), is_srgb_(is_srgb), sampler_(sampler) {}

    std::size_t bytes() const override { return source_.image->pixels.size() * sizeof(Pixel); }
    std::size_t command_count() const override { return 4 + 2 * level_count(); }

    void stage(Staging& staging) override {
        const Image& pixels = *source_.image;
        const VkFormat format = is_srgb_ ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
        std::memcpy(staging.make(image_, {.format = format,
                                          .size = {pixels.width, pixels.height},
                                          .levels = level_count()}),
                    pixels.pixels.data(), bytes());
    }

    VkImageView view() const { return image_.view.get(); }
    VkSampler sampler() const { return sampler_; }

private:
    std::uint32_t level_count() const {
        if (source_.sampler.mipmaps == MipFilter::none) return 1;
        return static_cast<std::uint32_t>(
            std::bit_width(std::max(source_.image->width, source_.image->height)));
    }

    Texture source_;
    bool is_srgb_;
    VkSampler sampler_;
    SampledImage image_;
};

}  // namespace vergence::render
