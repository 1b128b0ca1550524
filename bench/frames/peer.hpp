// What the OpenGL peers have in common.
#pragma once

#include <fmt/core.h>

#include <vergence/image/color.hpp>
#include "frames/workload.hpp"

namespace bench {

inline std::string peer_fragment_shader() {
    return fmt::format(
        "#version 120\nvarying vec3 n, color; void main() {{ gl_FragColor = "
        "vec4(color * (.2 + .8 * max(dot(normalize(n), vec3({}, {}, {})), 0.)), 1); }}",
        to_sun.x, to_sun.y, to_sun.z);
}

/// The peers write linear light, which is cheaper for them. It is encoded here, outside the timing.
inline void save_peer_picture(vergence::Image picture, const std::string& path) {
    for (vergence::Pixel& pixel : picture.pixels) {
        for (std::uint8_t& byte : pixel)
            byte = static_cast<std::uint8_t>(
                std::lround(255 * vergence::linear_to_srgb(byte / 255.0F)));
        pixel[3] = 255;
    }
    save_png(picture, path);
}

}  // namespace bench
