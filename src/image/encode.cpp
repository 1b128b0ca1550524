#include <vergence/image/image.hpp>

#include <memory>

#include <png.h>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"

namespace vergence {

std::string encode_png(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() != std::size_t{image.width} * image.height) {
        fail(ErrorCode::bad_argument, "an image of {} x {} cannot have {} pixels", image.width,
             image.height, image.pixels.size());
    }
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = image.width,
                  .height = image.height,
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&png, bytes.get(), &size, 0, image.pixels.data(), 0, nullptr) ==
        0) {
        fail(ErrorCode::bad_argument, "cannot encode an image as PNG: {}", png.message);
    }
    return {bytes.get(), size};
}

void save_png(const Image& image, const std::string& path) {
    write_file(path, encode_png(image));
}

}  // namespace vergence
