#include <vergence/core/files.hpp>

#include "core/fail.hpp"
#include "image/codecs.hpp"

namespace vergence {
namespace {

// A header is believed up to this many pixels. Beyond it the file must be long enough to hold them
// at the best that PNG can do: one bit a pixel, deflated 1032 to 1.
constexpr std::size_t trusted_pixels = std::size_t{8192} * 8192;
constexpr std::size_t most_pixels_per_byte = std::size_t{8} * 1032;

const Codec& codec_for(std::string_view bytes, std::string_view name) {
    if (bytes.starts_with("\x89PNG")) return png_codec;
    if (bytes.starts_with("\xFF\xD8")) return jpeg_codec;
    if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP")
        return webp_codec;
    fail(ErrorCode::unsupported, "'{}' is not a PNG, JPEG or WebP image", name);
}

}  // namespace

void fail_damaged_image(std::string_view name, std::string_view reason) {
    fail(ErrorCode::invalid_file, "'{}' is a damaged image: {}", name, reason);
}

void check_image_size(ImageSize size, std::size_t most_pixels, std::string_view name) {
    if (scalar::max(size.width, size.height) > max_image_side) {
        fail(ErrorCode::over_limit, "'{}' is {} x {} pixels, and the limit is {} a side", name,
             size.width, size.height, max_image_side);
    }
    if (std::size_t{size.width} * size.height > most_pixels) {
        fail(ErrorCode::over_limit, "'{}' claims {} x {} pixels, too many for its length", name,
             size.width, size.height);
    }
}

ImageSize measure_image(std::string_view bytes, std::string_view name) {
    if (bytes.size() > max_image_bytes) {
        fail(ErrorCode::over_limit, "'{}' has {} bytes, and the limit is {}", name, bytes.size(),
             max_image_bytes);
    }
    const ImageSize size = codec_for(bytes, name).measure(bytes, name);
    check_image_size(size, scalar::max(trusted_pixels, bytes.size() * most_pixels_per_byte), name);
    return size;
}

Image decode_image(std::string_view bytes, std::string_view name) {
    const ImageSize size = measure_image(bytes, name);
    Image image = Image::filled(size.width, size.height);
    codec_for(bytes, name).decode(bytes, name, image);
    return image;
}

Image load_image(const std::string& path) {
    return decode_image(read_file(path, max_image_bytes), path);
}

}  // namespace vergence
