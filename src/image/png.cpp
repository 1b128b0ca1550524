#include <cstdlib>
#include <memory>

#include <spng.h>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"
#include "image/codecs.hpp"

namespace vergence {
namespace {

using PngContext = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

PngContext make_png_context(int flags) {
    PngContext context(spng_ctx_new(flags), spng_ctx_free);
    if (!context) throw std::bad_alloc();
    return context;
}

void check_png(int error, std::string_view name) {
    if (error != 0) fail_damaged_image(name, spng_strerror(error));
}

ImageSize measure_png(std::string_view bytes, std::string_view name) {
    const PngContext context = make_png_context(0);
    spng_ihdr header{};
    check_png(spng_set_crc_action(context.get(), SPNG_CRC_USE, SPNG_CRC_USE), name);
    check_png(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()), name);
    check_png(spng_get_ihdr(context.get(), &header), name);
    return {header.width, header.height};
}

/// Gamma and colour profiles are ignored, as glTF asks.
void decode_png(std::string_view bytes, std::string_view name, Image& image) {
    const PngContext context = make_png_context(0);
    const std::span<std::uint8_t> pixels = pixel_bytes(image);
    constexpr std::size_t most_metadata = std::size_t{128} << 20;
    check_png(spng_set_chunk_limits(context.get(), most_metadata, most_metadata), name);
    check_png(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()), name);
    check_png(spng_decode_image(context.get(), pixels.data(), pixels.size(), SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS),
              name);
    // This reaches the checksum of the last pixels. A file that stops after them has lost nothing.
    if (const int error = spng_decode_chunks(context.get()); error == SPNG_ECHUNK_CRC)
        check_png(error, name);
}

}  // namespace

const Codec png_codec{measure_png, decode_png};

std::string encode_png(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() != std::size_t{image.width} * image.height) {
        fail(ErrorCode::bad_argument, "an image of {} x {} cannot have {} pixels", image.width,
             image.height, image.pixels.size());
    }
    const PngContext context = make_png_context(SPNG_CTX_ENCODER);
    spng_ihdr header{.width = image.width,
                     .height = image.height,
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_ihdr(context.get(), &header);
    spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1);
    // A stereo screenshot has eight million pixels, so speed matters more than size.
    spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 2);
    spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    int error =
        spng_encode_image(context.get(), image.pixels.data(), image.pixels.size() * sizeof(Pixel),
                          SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(
        error == 0 ? spng_get_png_buffer(context.get(), &size, &error) : nullptr, std::free);
    if (error != 0) fail(ErrorCode::bad_argument, "cannot encode a PNG: {}", spng_strerror(error));
    return {static_cast<const char*>(bytes.get()), size};
}

void save_png(const Image& image, const std::string& path) {
    write_file(path, encode_png(image));
}

}  // namespace vergence
