#include "simulator/lens_masks.hpp"

#include <algorithm>
#include <cmath>

namespace vergence {
namespace {

// How many times `ray` goes from the origin to the first of these triangles' edges.
float first_hit(const std::vector<Vec2>& triangles, Vec2 ray) {
    constexpr float slack = 1e-4F;
    float nearest = infinity<>;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const Vec2 start = triangles[i];
        const Vec2 edge = triangles[i % 3 == 2 ? i - 2 : i + 1] - start;
        const float slant = cross(ray, edge);
        if (std::abs(slant) <= 0.01F * length(ray) * length(edge)) continue;
        const float along_edge = cross(start, ray) / slant, along_ray = cross(start, edge) / slant;
        if (along_edge > -slack && along_edge < 1 + slack && along_ray > slack) {
            nearest = std::min(nearest, along_ray);
        }
    }
    return nearest;
}

// The outline is made of those corners, of the triangles or of the view, that nothing is before.
std::vector<Vec2> outline_around(Vec2 centre, HiddenArea area, const Tangents& view) {
    const Vec2 corners[] = {{view.left, view.down},
                            {view.right, view.down},
                            {view.right, view.up},
                            {view.left, view.up}};
    for (int i = 0; i < 4; ++i)
        area.insert(area.end(), {corners[i], corners[i], corners[(i + 1) % 4]});
    for (Vec2& corner : area) corner -= centre;

    std::vector<Vec2> outline = area;
    std::ranges::sort(outline, {},
                      [](Vec2 v) { return std::pair(std::atan2(v.y, v.x), dot(v, v)); });
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    std::erase_if(outline, [&](Vec2 corner) { return first_hit(area, corner) < 0.9999F; });
    for (Vec2& corner : outline) corner += centre;
    return outline;
}

}  // namespace

VisibilityMasks lens_masks(const Headset& headset) {
    VisibilityMasks masks{.hidden = headset.hidden_areas};
    for (std::size_t i = 0; i < masks.hidden.size(); ++i) {
        std::vector<Vec2>& outline = masks.outlines.emplace_back();
        std::vector<Vec2>& visible = masks.visible.emplace_back();
        if (masks.hidden[i].empty()) continue;
        const Tangents& view = headset.views[i].tangents;
        const Vec2 margin = Vec2{view.width(), view.height()} / 20;
        const Vec2 centre{std::clamp(0.0F, view.left + margin.x, view.right - margin.x),
                          std::clamp(0.0F, view.down + margin.y, view.up - margin.y)};
        outline = outline_around(centre, masks.hidden[i], view);
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            visible.insert(visible.end(),
                           {centre, outline[corner], outline[(corner + 1) % outline.size()]});
        }
    }
    return masks;
}

}  // namespace vergence
