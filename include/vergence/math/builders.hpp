// Simple transforms, so that nobody fills in a matrix by hand. Name one space for a transform
// within it, or the two that it leads from and to.
#pragma once

#include <vergence/math/transform.hpp>

namespace vergence {

template <class From, class To = From, class T = float>
constexpr Pose<From, To, T> translation(const detail::Exactly<Direction<To, T>>& offset) noexcept {
    return {.position = Point<To, T>(offset.xyz())};
}

/// About the origin.
template <class From, class To = From, class T = float>
constexpr Pose<From, To, T> rotation(const Quaternion<T>& turn) noexcept {
    return {.rotation = turn};
}

/// Along X, Y and Z. An odd number of negative factors mirrors.
template <class From, class To = From, class T = float>
constexpr Affine<From, To, T> scaling(const detail::Exactly<Vector<T, 3>>& factors) noexcept {
    return to_affine(Placement<From, To, T>{.scale = factors});
}

template <class From, class To = From, class T = float>
constexpr Affine<From, To, T> scaling(detail::Exactly<T> factor) noexcept {
    return scaling<From, To, T>({factor, factor, factor});
}

/// Slides each point along `along` by `slope` times its coordinate on `per`.
template <class From, class To = From, class T = float>
constexpr Affine<From, To, T> shear(Axis along, Axis per, detail::Exactly<T> slope) noexcept {
    Affine<From, To, T> result;
    for (int i = 0; i < 3; ++i) {
        const auto slide = unit_vector<T>(along) * (slope * unit_vector<T>(per)[i]);
        result.linear.set_row(i, result.linear.row(i) + slide);
    }
    return result;
}

}  // namespace vergence
