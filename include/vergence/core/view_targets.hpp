// The images that a frame is drawn into, described without naming a graphics API.
#pragma once

#include <cstdint>

#include <vergence/core/view.hpp>

namespace vergence {

struct PixelSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    friend bool operator==(PixelSize, PixelSize) = default;
};

enum class TargetLayout : std::uint8_t {
    side_by_side,  ///< One wide image, with the first view leftmost.
    layered,       ///< One image, with a layer for each view.
    separate,      ///< An image for each view.
};

struct TargetShape {
    TargetLayout layout = TargetLayout::side_by_side;
    PixelSize view_size{};
    std::uint32_t view_count = 2;

    std::uint32_t image_count() const { return layout == TargetLayout::separate ? view_count : 1; }
    std::uint32_t layer_count() const { return layout == TargetLayout::layered ? view_count : 1; }
    PixelSize image_size() const {
        return {view_size.width + left_of(view_count - 1), view_size.height};
    }

    std::uint32_t image_of(std::uint32_t view) const { return image_count() > 1 ? view : 0; }
    std::uint32_t layer_of(std::uint32_t view) const { return layer_count() > 1 ? view : 0; }
    std::uint32_t left_of(std::uint32_t view) const {
        return layout == TargetLayout::side_by_side ? view * view_size.width : 0;
    }

    friend bool operator==(const TargetShape&, const TargetShape&) = default;
};

/// A `VkImage` or an OpenGL texture name.
using NativeImage = std::uint64_t;

/// Single-sampled images with their origin at the top left. In Vulkan they arrive in, and must be
/// left in, `COLOR_ATTACHMENT_OPTIMAL` and `DEPTH_STENCIL_ATTACHMENT_OPTIMAL`; both kinds can also
/// be sampled, and be transfer sources.
struct ViewTargets {
    TargetShape shape{};
    std::int64_t color_format = 0;  ///< A `VkFormat` or an OpenGL internal format.
    std::int64_t depth_format = 0;
    PerView<NativeImage> color{};  ///< `shape.image_count()` of them.
    /// Reversed: 1 at the near plane, 0 at the far one. Empty if nobody wants the depth.
    PerView<NativeImage> depth{};
    /// Changes whenever images are made anew, since a new image may reuse an old one's handle.
    std::uint64_t generation = 0;
};

}  // namespace vergence
