#include <memory>

#include <turbojpeg.h>

#include "image/codecs.hpp"

namespace vergence {
namespace {

class JpegReader {
public:
    JpegReader() {
        if (!handle_) throw std::bad_alloc();
    }

    tjhandle get() const { return handle_.get(); }

    /// Cameras and editors often leave stray bytes, which draw a warning and do no harm. Missing
    /// data draws only a warning too, but would show as grey.
    void check(int result, std::string_view name) const {
        if (result == 0) return;
        const std::string_view reason = tjGetErrorStr2(get());
        if (tjGetErrorCode(get()) == TJERR_FATAL ||
            reason.find("remature end") != std::string_view::npos) {
            fail_damaged_image(name, reason);
        }
    }

private:
    std::unique_ptr<void, int (*)(tjhandle)> handle_{tjInitDecompress(), tjDestroy};
};

ImageSize measure_jpeg(std::string_view bytes, std::string_view name) {
    const JpegReader reader;
    int width = 0, height = 0, subsampling = 0, color_space = 0;
    const int result = tjDecompressHeader3(reader.get(), unsigned_bytes(bytes), bytes.size(),
                                           &width, &height, &subsampling, &color_space);
    // It also fails for a rare subsampling that it has no name for, yet can decode.
    if (width <= 0 || height <= 0) {
        reader.check(result, name);
        fail_damaged_image(name, "it gives no size");
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

void decode_jpeg(std::string_view bytes, std::string_view name, Image& image) {
    const JpegReader reader;
    reader.check(
        tjDecompress2(reader.get(), unsigned_bytes(bytes), bytes.size(), pixel_bytes(image).data(),
                      static_cast<int>(image.width), 0, static_cast<int>(image.height), TJPF_RGBA,
                      TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS),
        name);
    // A warning hides a later error from the check above. Every pixel that is written is opaque.
    if (image.pixels.back()[3] == 0) fail_damaged_image(name, tjGetErrorStr2(reader.get()));
}

}  // namespace

const Codec jpeg_codec{measure_jpeg, decode_jpeg};

}  // namespace vergence
