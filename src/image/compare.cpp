#include <vergence/image/image.hpp>

namespace vergence {

bool pixels_differ(const Pixel& a, const Pixel& b, double tolerance) {
    int widest = 0;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        widest = scalar::max(widest, scalar::abs(a[channel] - b[channel]));
    }
    return widest > tolerance * 255;
}

double differing_share(const Image& a, const Image& b, double tolerance) {
    if (a.width != b.width || a.height != b.height) return 1;
    if (a.pixels.empty()) return 0;
    std::size_t differing = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (pixels_differ(a.pixels[i], b.pixels[i], tolerance)) ++differing;
    }
    return static_cast<double>(differing) / static_cast<double>(a.pixels.size());
}

}  // namespace vergence
