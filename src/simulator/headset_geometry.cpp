#include <algorithm>
#include <cmath>

#include <vergence/simulator/headset.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

Vec3 ray_in_head(const View& view, float across, float up) {
    return rotate(Vec3{across, 1, up}, view.eye_to_head.rotation);
}

// Where the edge from `a` to `b`, extended if need be, meets the plane in which the coordinate
// `level` is zero, as an angle from straight ahead towards the coordinate `toward`.
Angle edge_angle(const Vec3& a, const Vec3& b, int level, int toward) {
    const Vec3 crossing = lerp(a, b, a[level] == b[level] ? 0 : a[level] / (a[level] - b[level]));
    return radians(std::atan2(crossing[toward], crossing.y));
}

Angle side_angle(const View& view, float across) {
    return edge_angle(ray_in_head(view, across, -1), ray_in_head(view, across, 1), 2, 0);
}

Angle vertical_span(const View& view) {
    const auto angle = [&](float up) {
        return edge_angle(ray_in_head(view, -1, up), ray_in_head(view, 1, up), 0, 2);
    };
    return angle(view.tangents.up) - angle(view.tangents.down);
}

constexpr int arc_segments = 12;

// Hides `share` of the unit square, around the corner (1, 1). A quarter circle of straight segments
// covers `filled` of its own square. So rounding with radius r hides r^2 (1 - filled); and once r
// has reached 1, shrinking the whole arc to the radius s hides 1 - filled s^2.
HiddenArea rounded_corner(float share) {
    constexpr float step = pi<> / 2 / arc_segments;
    const float filled = arc_segments * std::sin(step) / 2;
    const bool shrinks = share > 1 - filled;
    const float radius = std::sqrt(shrinks ? (1 - share) / filled : share / (1 - filled));
    const float centre = shrinks ? 0 : 1 - radius;

    std::vector<Vec2> outline;
    if (shrinks) outline.push_back({1, 0});
    for (int i = 0; i <= arc_segments; ++i) {
        // Sines for both, so that each end lies exactly on its axis.
        const Vec2 arc{std::sin(step * static_cast<float>(arc_segments - i)),
                       std::sin(step * static_cast<float>(i))};
        outline.push_back(Vec2{centre, centre} + arc * radius);
    }
    if (shrinks) outline.push_back({0, 1});

    HiddenArea fan;
    for (std::size_t i = 1; i < outline.size(); ++i) {
        fan.insert(fan.end(), {{1, 1}, outline[i], outline[i - 1]});
    }
    return fan;
}

}  // namespace

FieldOfView field_of_view(const Headset& headset) {
    const View& left = headset.views[0];
    const View& right = headset.views[headset.views.size() > 1 ? 1 : 0];
    const auto diagonal = [&](float left_up, float right_up) {
        const Vec3 a = ray_in_head(left, left.tangents.left, left_up);
        const Vec3 b = ray_in_head(right, right.tangents.right, right_up);
        return radians(std::atan2(length(cross(a, b)), dot(a, b)));
    };
    return {side_angle(right, right.tangents.right) - side_angle(left, left.tangents.left),
            (vertical_span(left) + vertical_span(right)) / 2,
            (diagonal(left.tangents.up, right.tangents.down) +
             diagonal(left.tangents.down, right.tangents.up)) /
                2,
            side_angle(left, left.tangents.right) - side_angle(right, right.tangents.left)};
}

float eye_distance(const Headset& headset) {
    if (headset.views.size() < 2) return 0;
    return distance(headset.views[0].eye_to_head.position, headset.views[1].eye_to_head.position);
}

HiddenArea rounded_hidden_area(const Tangents& view, float share) {
    if (!(share >= 0 && share <= 1)) {
        fail(ErrorCode::bad_argument, "a hidden share of {} is not between 0 and 1", share);
    }
    if (share == 0) return {};
    // The same share of each quarter around the axis is that share of the whole.
    const Vec2 axis{std::clamp(0.0F, view.left, view.right), std::clamp(0.0F, view.down, view.up)};
    const HiddenArea corner = rounded_corner(share);
    HiddenArea area;
    for (const float x : {view.left, view.right}) {
        for (const float y : {view.down, view.up}) {
            for (const Vec2& point : corner) area.push_back(axis + point * (Vec2{x, y} - axis));
        }
    }
    return area;
}

float hidden_share(const HiddenArea& area, const Tangents& view) {
    float doubled = 0;
    for (std::size_t i = 0; i + 2 < area.size(); i += 3)
        doubled += std::abs(cross(area[i + 1] - area[i], area[i + 2] - area[i]));
    return doubled / 2 / (view.width() * view.height());
}

}  // namespace vergence
