#include "interact/nearest.hpp"

#include <algorithm>

namespace vergence {
namespace {

float share_along(const Direction<World>& offset, const Direction<World>& line) {
    const float squared = dot(line, line);
    return squared > 0 ? std::clamp(dot(offset, line) / squared, 0.0F, 1.0F) : 0;
}

NearestPoints nearest_to_edge(const Point<World>& a, const Direction<World>& line,
                              const Point<World>& corner, const Direction<World>& edge) {
    // Start where the endless lines are nearest; projecting to and fro then settles the ends.
    const Direction<World> across = cross(line, edge);
    const float squared = dot(across, across);
    const float start = squared > 0 ? dot(cross(corner - a, edge), across) / squared : 0;
    const Point<World> guess = a + line * std::clamp(start, 0.0F, 1.0F);
    const Point<World> on_edge = corner + edge * share_along(guess - corner, edge);
    return {a + line * share_along(on_edge - a, line), on_edge};
}

}  // namespace

// Unless the line pierces the triangle, the nearest pair has an end of the line or an edge in it.
NearestPoints nearest_points(const Point<World>& a, const Point<World>& b,
                             const Triangle<World>& triangle) {
    const Direction<World> line = b - a;
    if (const auto t = intersect(Ray<World>{a, line}, triangle); t && *t <= 1) {
        return {a + line * *t, a + line * *t};
    }
    NearestPoints best{a, triangle.a};
    float least = infinity<>;
    const auto consider = [&](const NearestPoints& pair) {
        const Direction<World> gap = pair.on_line - pair.on_triangle;
        if (dot(gap, gap) < least) {
            least = dot(gap, gap);
            best = pair;
        }
    };
    const Point<World> corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
    const Direction<World> normal(normal_of(triangle).xyz());
    for (const Point<World>& end : {a, b}) {
        bool is_over_face = normal != Direction<World>{};
        for (int i = 0; i < 3 && is_over_face; ++i) {
            is_over_face = dot(cross(corners[i + 1] - corners[i], end - corners[i]), normal) >= 0;
        }
        if (is_over_face) consider({end, end - normal * dot(end - triangle.a, normal)});
    }
    for (int i = 0; i < 3; ++i) {
        consider(nearest_to_edge(a, line, corners[i], corners[i + 1] - corners[i]));
    }
    return best;
}

}  // namespace vergence
