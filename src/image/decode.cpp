#include <vergence/image/image.hpp>

#include <algorithm>
#include <memory>

#include <stb_image.h>
#include <webp/decode.h>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

constexpr std::size_t max_image_bytes = std::size_t{1} << 30;

// A header is believed up to this many pixels. Beyond it the file must be long enough to hold them
// at the best that PNG can do: one bit a pixel, deflated 1032 to 1.
constexpr std::size_t trusted_pixels = std::size_t{8192} * 8192;
constexpr std::size_t most_pixels_per_byte = std::size_t{8} * 1032;

// Radiance packs a run of 127 pixels into two bytes for each of its four channels.
constexpr std::size_t most_hdr_pixels_per_byte = 16;

const std::uint8_t* bytes_of(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

[[noreturn]] void fail_to_decode(std::string_view name, const char* reason) {
    fail(ErrorCode::invalid_file, "'{}' is a damaged image: {}", name,
         reason != nullptr && *reason != '\0' ? reason : "it ends early");
}

ImageSize read_size(std::string_view bytes, std::string_view name, std::size_t most_pixels) {
    if (bytes.size() > max_image_bytes) {
        fail(ErrorCode::over_limit, "'{}' has {} bytes, and the limit is {}", name, bytes.size(),
             max_image_bytes);
    }
    int width = 0, height = 0;
    const int found = is_webp(bytes)
                          ? WebPGetInfo(bytes_of(bytes), bytes.size(), &width, &height)
                          : stbi_info_from_memory(bytes_of(bytes), static_cast<int>(bytes.size()),
                                                  &width, &height, nullptr);
    if (found == 0 || width <= 0 || height <= 0) {
        fail_to_decode(name, "its header is broken, or gives an impossible size");
    }
    const ImageSize size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    if (std::max(size.width, size.height) > max_image_side) {
        fail(ErrorCode::over_limit, "'{}' is {} x {} pixels, and the limit is {} a side", name,
             width, height, max_image_side);
    }
    if (std::size_t{size.width} * size.height > most_pixels) {
        fail(ErrorCode::over_limit, "'{}' claims {} x {} pixels, too many for its {} bytes", name,
             width, height, bytes.size());
    }
    return size;
}

template <class P>
BasicImage<P> adopt(void* decoded, int width, int height, std::string_view name) {
    const std::unique_ptr<void, void (*)(void*)> owner(decoded, stbi_image_free);
    if (decoded == nullptr) fail_to_decode(name, stbi_failure_reason());
    const auto* first = static_cast<const P*>(decoded);
    return {static_cast<std::uint32_t>(width),
            static_cast<std::uint32_t>(height),
            {first, first + std::ptrdiff_t{width} * height}};
}

// stb 2.27 takes the zeros that it reads past the end of a Radiance file for empty runs, for ever.
// This gives it long runs there, so that it finishes.
struct HdrSource {
    std::string_view rest;
    bool overran = false;

    static int read(void* source, char* bytes, int wanted) {
        auto& [rest, overran] = *static_cast<HdrSource*>(source);
        if (rest.empty()) {
            overran = true;
            std::fill_n(bytes, wanted, '\xFF');
            return wanted;
        }
        const std::size_t count = rest.copy(bytes, static_cast<std::size_t>(wanted));
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }
    static void skip(void* source, int count) {
        auto& rest = static_cast<HdrSource*>(source)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }
    static int at_end(void* source) { return static_cast<HdrSource*>(source)->rest.empty(); }
};

}  // namespace

ImageSize measure_image(std::string_view bytes, std::string_view name) {
    // stb knows more formats, whose readers are not fit for strangers' files.
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8") && !is_webp(bytes)) {
        fail(ErrorCode::unsupported, "'{}' is not a PNG, JPEG or WebP image", name);
    }
    return read_size(bytes, name, std::max(trusted_pixels, bytes.size() * most_pixels_per_byte));
}

Image decode_image(std::string_view bytes, std::string_view name) {
    const ImageSize size = measure_image(bytes, name);
    if (is_webp(bytes)) {
        Image image = Image::filled(size.width, size.height);
        if (WebPDecodeRGBAInto(bytes_of(bytes), bytes.size(),
                               reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                               image.pixels.size() * sizeof(Pixel),
                               static_cast<int>(size.width * sizeof(Pixel))) == nullptr) {
            fail_to_decode(name, "its WebP data is broken or animated");
        }
        return image;
    }
    int width = 0, height = 0;
    void* decoded = stbi_load_from_memory(bytes_of(bytes), static_cast<int>(bytes.size()), &width,
                                          &height, nullptr, STBI_rgb_alpha);
    return adopt<Pixel>(decoded, width, height, name);
}

Image load_image(const std::string& path) {
    return decode_image(read_file(path, max_image_bytes), path);
}

HdrImage load_hdr(const std::string& path) {
    const std::string bytes = read_file(path, max_image_bytes);
    if (!bytes.starts_with("#?")) {
        fail(ErrorCode::unsupported, "'{}' is not a Radiance .hdr image", path);
    }
    read_size(bytes, path, bytes.size() * most_hdr_pixels_per_byte);
    int width = 0, height = 0;
    HdrSource source{bytes};
    const stbi_io_callbacks callbacks{HdrSource::read, HdrSource::skip, HdrSource::at_end};
    void* decoded =
        stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, nullptr, STBI_rgb);
    HdrImage image = adopt<Vec3>(decoded, width, height, path);
    if (source.overran) fail_to_decode(path, nullptr);
    return image;
}

}  // namespace vergence
