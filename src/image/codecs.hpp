// The formats that `decode_image` reads. Each library here is hardened against hostile files.
#pragma once

#include <span>

#include <vergence/image/image.hpp>

namespace vergence {

inline constexpr std::size_t max_image_bytes = std::size_t{1} << 30;

struct Codec {
    ImageSize (*measure)(std::string_view bytes, std::string_view name);
    /// Fills an image that has the measured size.
    void (*decode)(std::string_view bytes, std::string_view name, Image& image);
};

extern const Codec png_codec;
extern const Codec jpeg_codec;
extern const Codec webp_codec;

[[noreturn]] void fail_damaged_image(std::string_view name, std::string_view reason);

/// Refuses a side over `max_image_side`, and more pixels than the file could hold.
void check_image_size(ImageSize size, std::size_t most_pixels, std::string_view name);

inline const std::uint8_t* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

inline std::span<std::uint8_t> pixel_bytes(Image& image) {
    return {reinterpret_cast<std::uint8_t*>(image.pixels.data()),
            image.pixels.size() * sizeof(Pixel)};
}

}  // namespace vergence
