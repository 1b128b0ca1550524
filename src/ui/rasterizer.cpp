#include "ui/rasterizer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

namespace vergence::ui {
namespace {

using Corners = std::array<const ImDrawVert*, 3>;

Pixel unpack(ImU32 color) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(color >> shift); };
    return {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
            channel(IM_COL32_A_SHIFT)};
}

Vec4 to_numbers(const Pixel& pixel) {
    return {1.0F * pixel[0], 1.0F * pixel[1], 1.0F * pixel[2], 1.0F * pixel[3]};
}

Pixel to_pixel(const Vec4& numbers) {
    const auto channel = [](float x) {
        return static_cast<std::uint8_t>(std::min(255.0F, std::max(0.0F, x + 0.5F)));
    };
    return {channel(numbers.x), channel(numbers.y), channel(numbers.z), channel(numbers.w)};
}

Pixel tinted(Pixel texel, const Pixel& tint) {
    for (int i = 0; i < 4; ++i) texel[i] = (texel[i] * tint[i] + 127U) / 255;
    return texel;
}

void blend(Pixel& under, const Pixel& over) {
    const unsigned alpha = over[3];
    for (int i = 0; i < 3; ++i) under[i] = (over[i] * alpha + under[i] * (255 - alpha) + 127) / 255;
}

// In 256ths of a texel, from the middle of the first. What is not a number becomes zero.
std::uint32_t texel_place(float coordinate, std::uint32_t size) {
    const auto texels = static_cast<float>(size);
    const float place = std::min(std::max(0.0F, coordinate * texels - 0.5F), texels - 1);
    return static_cast<std::uint32_t>(place * 256 + 0.5F);  // NOLINT: it is not negative.
}

Pixel sample(const Image& texture, const Vec2& uv) {
    const std::uint32_t u = texel_place(uv.x, texture.width), v = texel_place(uv.y, texture.height);
    const std::uint32_t x = u / 256, y = v / 256;
    if (u % 256 == 0 && v % 256 == 0) return texture.at(x, y);
    const auto row = [&](std::uint32_t at) {
        return lerp(to_numbers(texture.at(x, at)),
                    to_numbers(texture.at(std::min(x + 1, texture.width - 1), at)),
                    static_cast<float>(u % 256) / 256);
    };
    return to_pixel(
        lerp(row(y), row(std::min(y + 1, texture.height - 1)), static_cast<float>(v % 256) / 256));
}

/// A value that changes evenly over a triangle, as a function of the offset from its first corner.
template <class Value>
struct Gradient {
    Value first, per_x, per_y;

    template <class Read>
    Gradient(const Corners& corners, float twice_area, Read read) : first(read(*corners[0])) {
        const ImVec2 a = corners[0]->pos, b = corners[1]->pos, c = corners[2]->pos;
        const Value to_b = read(*corners[1]) - first, to_c = read(*corners[2]) - first;
        per_x = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) / twice_area;
        per_y = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) / twice_area;
    }
    Value at(float x, float y) const { return first + per_x * x + per_y * y; }
};

// The first pixel whose middle is at or past `edge`, within the limits.
int first_pixel(float edge, float low, float high) {
    return static_cast<int>(std::ceil(std::min(std::max(low, edge), high) - 0.5F));
}

// Every edge is followed from its top, so two triangles that share one agree on each pixel.
template <class Fill>
void for_each_row(const Corners& corners, const ImVec4& clip, Fill fill) {
    const ImVec2 top = corners[0]->pos, middle = corners[1]->pos, bottom = corners[2]->pos;
    const int end = first_pixel(bottom.y, clip.y, clip.w);
    for (int row = first_pixel(top.y, clip.y, clip.w); row < end; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        const auto crossing = [&](const ImVec2& from, const ImVec2& to) {
            return first_pixel(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)), clip.x,
                               clip.z);
        };
        const int one = crossing(top, bottom);
        const int other = y < middle.y ? crossing(top, middle) : crossing(middle, bottom);
        if (one != other) fill(row, std::min(one, other), std::max(one, other));
    }
}

void draw_triangle(Image& target, const ImVec4& clip, const Image& texture, Corners corners) {
    const auto order = [&](int upper, int lower) {
        if (corners[lower]->pos.y < corners[upper]->pos.y)
            std::swap(corners[upper], corners[lower]);
    };
    order(0, 1), order(1, 2), order(0, 1);
    const ImVec2 a = corners[0]->pos, b = corners[1]->pos, c = corners[2]->pos;
    const float twice_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (twice_area == 0 || !std::isfinite(twice_area)) return;

    const Gradient<Vec2> uv(corners, twice_area, [](const ImDrawVert& corner) {
        return Vec2{corner.uv.x, corner.uv.y};
    });
    const Pixel tint = unpack(corners[0]->col);
    const bool has_one_tint =
        corners[0]->col == corners[1]->col && corners[0]->col == corners[2]->col;
    if (has_one_tint && uv.per_x == Vec2{} && uv.per_y == Vec2{}) {
        const Pixel flat = tinted(sample(texture, uv.first), tint);
        return for_each_row(corners, clip, [&](int row, int left, int right) {
            const std::span pixels(&target.at(left, row), right - left);
            if (flat[3] == 255) return std::fill(pixels.begin(), pixels.end(), flat);
            for (Pixel& pixel : pixels) blend(pixel, flat);
        });
    }
    const Gradient<Vec4> tints(corners, twice_area, [](const ImDrawVert& corner) {
        return to_numbers(unpack(corner.col));
    });
    for_each_row(corners, clip, [&](int row, int left, int right) {
        const float y = static_cast<float>(row) + 0.5F - a.y;
        for (int column = left; column < right; ++column) {
            const float x = static_cast<float>(column) + 0.5F - a.x;
            const Pixel texel = sample(texture, uv.at(x, y));
            if (texel[3] == 0) continue;
            blend(target.at(column, row),
                  tinted(texel, has_one_tint ? tint : to_pixel(tints.at(x, y))));
        }
    });
}

// These are left, top, right and bottom.
ImVec4 overlap(const ImVec4& a, const ImVec4& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.z, b.z), std::min(a.w, b.w)};
}

ImVec4 bounds(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return overlap(triangle.clip,
                   {std::min({a.pos.x, b.pos.x, c.pos.x}), std::min({a.pos.y, b.pos.y, c.pos.y}),
                    std::max({a.pos.x, b.pos.x, c.pos.x}), std::max({a.pos.y, b.pos.y, c.pos.y})});
}

bool has_area(const ImVec4& box) {
    return box.x < box.z && box.y < box.w;
}

// In whole pixels, round all that lies between what the two lists start with and what they end
// with.
ImVec4 changed_area(std::span<const Triangle> before, std::span<const Triangle> now) {
    const auto same = [](const Triangle& a, const Triangle& b) {
        return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
    };
    while (!before.empty() && !now.empty() && same(before.front(), now.front())) {
        before = before.subspan(1), now = now.subspan(1);
    }
    while (!before.empty() && !now.empty() && same(before.back(), now.back())) {
        before = before.first(before.size() - 1), now = now.first(now.size() - 1);
    }
    ImVec4 area{FLT_MAX, FLT_MAX, 0, 0};
    for (const std::span<const Triangle> changed : {before, now}) {
        for (const Triangle& triangle : changed) {
            const ImVec4 box = bounds(triangle);
            if (!has_area(box)) continue;
            area = {std::min(area.x, std::floor(box.x)), std::min(area.y, std::floor(box.y)),
                    std::max(area.z, std::ceil(box.z)), std::max(area.w, std::ceil(box.w))};
        }
    }
    return area;
}

}  // namespace

std::vector<Triangle> list_triangles(const ImDrawData& drawing) {
    const ImVec4 display{0, 0, drawing.DisplaySize.x, drawing.DisplaySize.y};
    std::vector<Triangle> triangles;
    triangles.reserve(drawing.TotalIdxCount / 3);
    for (int index = 0; index < drawing.CmdListsCount; ++index) {
        const ImDrawList& list = *drawing.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
            const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
            for (unsigned i = 0; i + 2 < command.ElemCount; i += 3) {
                triangles.push_back(
                    {static_cast<const Image*>(command.TextureId),
                     overlap(display, command.ClipRect),
                     {vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]}});
            }
        }
    }
    return triangles;
}

void redraw(Image& picture, const std::vector<Triangle>& before, const std::vector<Triangle>& now) {
    const ImVec4 area = changed_area(before, now);
    if (!has_area(area)) return;
    for (auto y = static_cast<std::uint32_t>(area.y); y < static_cast<std::uint32_t>(area.w); ++y) {
        std::fill_n(&picture.at(static_cast<std::uint32_t>(area.x), y),
                    static_cast<std::size_t>(area.z - area.x), blank_pixel);
    }
    for (const Triangle& triangle : now) {
        if (!has_area(overlap(area, bounds(triangle)))) continue;
        const auto& [a, b, c] = triangle.corners;
        draw_triangle(picture, overlap(area, triangle.clip), *triangle.texture, {&a, &b, &c});
    }
}

}  // namespace vergence::ui
