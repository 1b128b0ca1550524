// Draws ImGui's triangles on the CPU. A compositor layer needs the pixels there, a panel is drawn
// only when it changes, and the picture then outlives a lost GPU.
#pragma once

#include <imgui.h>

#include <vergence/image/image.hpp>

namespace vergence::ui {

/// Opaque, and blended in sRGB as ImGui expects. Every texture id is the address of an `Image`.
Image rasterize(const ImDrawData& drawing);

}  // namespace vergence::ui
