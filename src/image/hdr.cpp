// Radiance files.
#include <algorithm>
#include <memory>

#include <stb_image.h>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"
#include "image/codecs.hpp"

namespace vergence {
namespace {

// Radiance packs a run of 127 pixels into two bytes for each of its four channels.
constexpr std::size_t most_hdr_pixels_per_byte = 16;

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

HdrImage load_hdr(const std::string& path) {
    const std::string bytes = read_file(path, max_image_bytes);
    if (!bytes.starts_with("#?")) {
        fail(ErrorCode::unsupported, "'{}' is not a Radiance .hdr image", path);
    }
    const auto length = static_cast<int>(bytes.size());
    int width = 0, height = 0;
    // The first test keeps the file from stb's other readers.
    if (stbi_is_hdr_from_memory(unsigned_bytes(bytes), length) == 0 ||
        stbi_info_from_memory(unsigned_bytes(bytes), length, &width, &height, nullptr) == 0 ||
        width <= 0 || height <= 0) {
        fail_damaged_image(path, "its header does not give RGBE pixels and a size of -Y by +X");
    }
    const ImageSize size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    check_image_size(size, bytes.size() * most_hdr_pixels_per_byte, path);

    HdrSource source{bytes};
    const stbi_io_callbacks callbacks{HdrSource::read, HdrSource::skip, HdrSource::at_end};
    const std::unique_ptr<void, void (*)(void*)> decoded(
        stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, nullptr, STBI_rgb),
        stbi_image_free);
    if (source.overran) fail_damaged_image(path, "it ends early");
    if (!decoded) fail_damaged_image(path, stbi_failure_reason());
    const auto* first = static_cast<const Vec3*>(decoded.get());
    return {size.width, size.height, {first, first + std::ptrdiff_t{width} * height}};
}

}  // namespace vergence
