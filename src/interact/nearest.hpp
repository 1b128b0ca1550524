#pragma once

#include <vergence/math/intersect.hpp>

namespace vergence {

struct NearestPoints {
    Point<World> on_line{};
    Point<World> on_triangle{};
};

/// Where the line from `a` to `b` comes nearest to the triangle. Either may be degenerate.
///
/// Bullet's own convex tests iterate to a tolerance that grows with the triangle, which lets a
/// capsule creep into the large ones that walls are made of. This is exact.
NearestPoints nearest_points(const Point<World>& a, const Point<World>& b,
                             const Triangle<World>& triangle);

}  // namespace vergence
