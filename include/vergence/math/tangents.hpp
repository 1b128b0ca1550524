// A field of view, as the tangents of its four edges.
#pragma once

#include <vergence/math/units.hpp>

namespace vergence {

/// Where the edges cross the plane one unit ahead. `left` and `down` are normally negative.
template <class T>
struct BasicTangents {
    T left = -1, right = 1, down = -1, up = 1;

    static constexpr BasicTangents from_angles(BasicAngle<T> left, BasicAngle<T> right,
                                               BasicAngle<T> down, BasicAngle<T> up) noexcept {
        return {tan(left), tan(right), tan(down), tan(up)};
    }

    constexpr T width() const noexcept { return right - left; }
    constexpr T height() const noexcept { return up - down; }
    friend constexpr bool operator==(const BasicTangents&, const BasicTangents&) = default;
};

using Tangents = BasicTangents<float>;

}  // namespace vergence
