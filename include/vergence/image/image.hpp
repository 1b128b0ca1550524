// Pixels in memory and in files.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/math/vector.hpp>

namespace vergence {

/// Red, green, blue and straight alpha.
using Pixel = std::array<std::uint8_t, 4>;

/// Rows run from the top, with no padding.
template <class P>
struct BasicImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<P> pixels{};

    static BasicImage filled(std::uint32_t width, std::uint32_t height, P value = {}) {
        return {width, height, std::vector<P>(std::size_t{width} * height, value)};
    }

    P& at(std::uint32_t x, std::uint32_t y) { return pixels[std::size_t{y} * width + x]; }
    const P& at(std::uint32_t x, std::uint32_t y) const {
        return pixels[std::size_t{y} * width + x];
    }
    friend bool operator==(const BasicImage&, const BasicImage&) = default;
};

using Image = BasicImage<Pixel>;
/// Linear light.
using HdrImage = BasicImage<Vec3>;

inline constexpr std::uint32_t max_image_side = 16384;

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// The size that `decode_image` would give, from the header alone. Throws as it does.
ImageSize measure_image(std::string_view bytes, std::string_view name);
/// Decodes PNG, JPEG or WebP. `name` is for messages.
Image decode_image(std::string_view bytes, std::string_view name);
Image load_image(const std::string& path);
/// Reads a Radiance `.hdr` file.
HdrImage load_hdr(const std::string& path);
std::string encode_png(const Image& image);
/// The file appears whole or not at all.
void save_png(const Image& image, const std::string& path);

/// Whether a colour channel differs by more than `tolerance` of its full range.
bool pixels_differ(const Pixel& a, const Pixel& b, double tolerance);
/// The share of pixels, from 0 to 1, that do. Images of different sizes differ everywhere.
double differing_share(const Image& a, const Image& b, double tolerance = 0.15);

}  // namespace vergence
