// Draws ImGui's triangles on the CPU. A compositor layer needs the pixels there, a panel is drawn
// only where it changes, and the picture then outlives a lost GPU.
#pragma once

#include <imgui.h>

#include <vergence/image/image.hpp>

namespace vergence::ui {

/// A picture of no triangles is full of these.
inline constexpr Pixel blank_pixel{0, 0, 0, 255};

/// Has no padding, so that two can be compared as bytes.
struct Triangle {
    const Image* texture = nullptr;
    ImVec4 clip{};
    std::array<ImDrawVert, 3> corners{};
    std::uint32_t unused = 0;
};

/// In the order of drawing. Every texture id must be the address of an `Image`.
std::vector<Triangle> list_triangles(const ImDrawData& drawing);

/// Turns a picture of `before` into one of `now`. It is opaque, and blended in sRGB as ImGui
/// expects.
void redraw(Image& picture, const std::vector<Triangle>& before, const std::vector<Triangle>& now);

}  // namespace vergence::ui
