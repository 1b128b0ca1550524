// Rotations to and from pairs of vectors and rotation vectors.
#pragma once

#include <vergence/math/spatial.hpp>

namespace vergence {

/// The shortest turn that points `from` along `to`. Opposite vectors give a half turn about some
/// perpendicular, and a zero vector gives the identity.
template <class T, Storage S>
constexpr Quaternion<T, S> rotation_between(const Vector<T, 3, S>& from,
                                            const Vector<T, 3, S>& to) noexcept {
    const auto a = normalize(from), b = normalize(to);
    if (dot(a, a) == 0 || dot(b, b) == 0) return {};
    // Working from the sum keeps the precision that 1 + dot(a, b) loses near a half turn.
    const auto sum = a + b;
    const auto axis = cross(a, sum);
    if (dot(a, b) < 0 && length(axis) < 4 * std::numeric_limits<T>::epsilon()) {
        return Quaternion<T, S>::from_xyzw(extend(perpendicular_to(a), 0));
    }
    return normalize(Quaternion<T, S>::from_xyzw(extend(axis, dot(sum, sum) / 2)));
}

template <Kind A, Kind B, class In, class OtherIn, class T>
constexpr Quaternion<T> rotation_between(const Spatial<A, In, T>& from,
                                         const Spatial<B, OtherIn, T>& to) noexcept {
    detail::require_one_space<In, OtherIn>();
    detail::refuse_points<A, B>();
    return rotation_between(from.xyz(), to.xyz());
}

/// From 0 to a half turn, and 0 if either is zero.
template <Kind A, Kind B, class In, class OtherIn, class T>
BasicAngle<T> angle_between(const Spatial<A, In, T>& a, const Spatial<B, OtherIn, T>& b) noexcept {
    const auto from = normalize(a);
    const auto to = normalize(b);
    // Adding zero turns -0 into 0, which atan2 tells apart.
    return radians(std::atan2(length(cross(from, to)), dot(from, to) + 0));
}

/// How far the rotation turns the short way round, from 0 to a half turn.
template <class T, Storage S>
BasicAngle<T> angle_of(const Quaternion<T, S>& q) noexcept {
    return radians(2 * std::atan2(length(q.xyz()), scalar::abs(q.w)));
}

/// The axis, with the angle in radians as its length.
template <class T, Storage S>
Vector<T, 3, S> to_rotation_vector(const Quaternion<T, S>& q) noexcept {
    return normalize(q.w < 0 ? -q.xyz() : q.xyz()) * angle_of(q).radians();
}

template <class T, Storage S>
constexpr Quaternion<T, S> from_rotation_vector(const Vector<T, 3, S>& v) noexcept {
    return rotation_about(v, radians(length(v)));
}

}  // namespace vergence
