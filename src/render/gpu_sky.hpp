// The sky as the shaders need it: sharp to look at, and blurred for each roughness to light by.
#pragma once

#include <vergence/image/image.hpp>

#include "render/uploader.hpp"

namespace vergence::render {

class GpuSky final : public GpuAsset {
public:
    /// Null gives the built-in sky.
    explicit GpuSky(std::shared_ptr<const HdrImage> source);

    std::size_t bytes() const override;
    std::size_t command_count() const override { return 30; }
    void stage(Staging& staging) override;

    const std::shared_ptr<const HdrImage>& source() const { return source_; }
    VkImageView background() const { return background_.view.get(); }
    VkImageView reflections() const { return reflections_.view.get(); }
    const std::array<Vec4, 9>& matte_harmonics() const { return matte_harmonics_; }

private:
    std::uint32_t background_size() const;

    std::shared_ptr<const HdrImage> source_;
    SampledImage background_;
    SampledImage reflections_;
    std::array<Vec4, 9> matte_harmonics_{};
};

}  // namespace vergence::render
