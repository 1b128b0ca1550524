#include <webp/decode.h>

#include "image/codecs.hpp"

namespace vergence {
namespace {

ImageSize measure_webp(std::string_view bytes, std::string_view name) {
    int width = 0, height = 0;
    if (WebPGetInfo(unsigned_bytes(bytes), bytes.size(), &width, &height) == 0) {
        fail_damaged_image(name, "its WebP header is broken");
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

void decode_webp(std::string_view bytes, std::string_view name, Image& image) {
    const std::span<std::uint8_t> pixels = pixel_bytes(image);
    if (WebPDecodeRGBAInto(unsigned_bytes(bytes), bytes.size(), pixels.data(), pixels.size(),
                           static_cast<int>(image.width * sizeof(Pixel))) == nullptr) {
        fail_damaged_image(name, "its WebP data is broken or animated");
    }
}

}  // namespace

const Codec webp_codec{measure_webp, decode_webp};

}  // namespace vergence
