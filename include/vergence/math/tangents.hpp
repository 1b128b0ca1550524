// A field of view, as the tangents of its four edges.
#pragma once

#include <vergence/math/units.hpp>

namespace vergence {
namespace detail {

template <class T>
constexpr T half_extent(BasicAngle<T> field_of_view) noexcept {
    return field_of_view.radians() > 0 && field_of_view.radians() < pi<T> ? tan(field_of_view / 2)
                                                                          : 0;
}

}  // namespace detail

/// Where the edges cross the plane one unit ahead. `left` and `down` are normally negative.
template <class T>
struct BasicTangents {
    T left = -1, right = 1, down = -1, up = 1;

    static constexpr BasicTangents from_angles(BasicAngle<T> left, BasicAngle<T> right,
                                               BasicAngle<T> down, BasicAngle<T> up) noexcept {
        return {tan(left), tan(right), tan(down), tan(up)};
    }

    /// The aspect is that of the picture, not of the angles. An angle that is not between zero and
    /// a half turn gives an empty view.
    static constexpr BasicTangents from_horizontal(BasicAngle<T> field_of_view,
                                                   T width_over_height) noexcept {
        const T right = detail::half_extent(field_of_view),
                up = width_over_height > 0 ? right / width_over_height : 0;
        return {-right, right, -up, up};
    }
    static constexpr BasicTangents from_vertical(BasicAngle<T> field_of_view,
                                                 T width_over_height) noexcept {
        const T up = detail::half_extent(field_of_view), right = up * width_over_height;
        return {-right, right, -up, up};
    }

    constexpr T width() const noexcept { return right - left; }
    constexpr T height() const noexcept { return up - down; }
    friend constexpr bool operator==(const BasicTangents&, const BasicTangents&) = default;
};

using Tangents = BasicTangents<float>;

}  // namespace vergence
