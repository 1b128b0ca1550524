// An image and how to sample it.
#pragma once

#include <cstdint>
#include <memory>

#include <vergence/image/image.hpp>

namespace vergence {

enum class Filter : std::uint8_t { linear, nearest };
enum class MipFilter : std::uint8_t { linear, nearest, none };
enum class Wrap : std::uint8_t { repeat, mirror, clamp };

struct Sampler {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mipmaps = MipFilter::linear;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;

    friend bool operator==(const Sampler&, const Sampler&) = default;
};

/// The pixels are read as sRGB in a base colour or emissive map, and as plain numbers in the
/// others.
struct Texture {
    std::shared_ptr<const Image> image{};
    Sampler sampler{};
};

}  // namespace vergence
