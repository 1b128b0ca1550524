// Hamilton quaternions, stored x y z w, and the rotations built from them.
#pragma once

#include <vergence/math/matrix.hpp>
#include <vergence/math/units.hpp>

namespace vergence {

/// The identity by default. `second * first` applies `first` first.
template <class T, Storage S = Storage::packed>
struct alignas(detail::alignment<T, 4, S>) Quaternion {
    T x{}, y{}, z{}, w{1};

    static constexpr Quaternion from_xyzw(const Vector<T, 4, S>& v) noexcept {
        return {v.x, v.y, v.z, v.w};
    }
    constexpr Vector<T, 3, S> xyz() const noexcept { return {x, y, z}; }
    constexpr Vector<T, 4, S> xyzw() const noexcept { return {x, y, z, w}; }
    friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

using Quat = Quaternion<float>;

template <class T, Storage S>
constexpr Quaternion<T, S> operator*(const Quaternion<T, S>& a,
                                     const Quaternion<T, S>& b) noexcept {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// `q` must have unit length.
template <class T, Storage S>
constexpr Quaternion<T, S> inverse(const Quaternion<T, S>& q) noexcept {
    return {-q.x, -q.y, -q.z, q.w};
}

/// The zero quaternion becomes the identity.
template <class T, Storage S>
constexpr Quaternion<T, S> normalize(const Quaternion<T, S>& q) noexcept {
    const T size = length(q.xyzw());
    return size > 0 ? Quaternion<T, S>::from_xyzw(q.xyzw() / size) : Quaternion<T, S>{};
}

template <class T, Storage S>
constexpr Vector<T, 3, S> rotate(const Vector<T, 3, S>& v, const Quaternion<T, S>& q) noexcept {
    const auto twice = cross(q.xyz(), v) * 2;
    return v + twice * q.w + cross(q.xyz(), twice);
}

/// A positive angle takes X towards Y about Z. A zero axis gives the identity.
template <class T = float, Storage S = Storage::packed>
constexpr Quaternion<T, S> rotation_about(const Vector<T, 3, S>& axis,
                                          detail::Exactly<BasicAngle<T>> angle) noexcept {
    const auto unit = normalize(axis);
    if (unit == Vector<T, 3, S>{}) return {};
    return Quaternion<T, S>::from_xyzw(extend(unit * sin(angle / 2), cos(angle / 2)));
}

template <class T = float>
constexpr Quaternion<T> rotation_x(detail::Exactly<BasicAngle<T>> angle) noexcept {
    return {sin(angle / 2), 0, 0, cos(angle / 2)};
}

template <class T = float>
constexpr Quaternion<T> rotation_y(detail::Exactly<BasicAngle<T>> angle) noexcept {
    return {0, sin(angle / 2), 0, cos(angle / 2)};
}

template <class T = float>
constexpr Quaternion<T> rotation_z(detail::Exactly<BasicAngle<T>> angle) noexcept {
    return {0, 0, sin(angle / 2), cos(angle / 2)};
}

/// The rotation as a matrix for row vectors.
template <class T, Storage S>
constexpr Matrix<T, 3, 3> to_matrix(const Quaternion<T, S>& q) noexcept {
    using Row = Vector<T, 3>;
    const T x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    return Matrix<T, 3, 3>::from_rows(
        Row{1 - q.y * y2 - q.z * z2, q.x * y2 + q.w * z2, q.x * z2 - q.w * y2},
        Row{q.x * y2 - q.w * z2, 1 - q.x * x2 - q.z * z2, q.y * z2 + q.w * x2},
        Row{q.x * z2 + q.w * y2, q.y * z2 - q.w * x2, 1 - q.x * x2 - q.y * y2});
}

/// `m` must be a rotation.
template <class T, Side V, Order O, Storage S>
constexpr Quaternion<T> to_quaternion(const Matrix<T, 3, 3, V, O, S>& matrix) noexcept {
    const auto m = V == Side::row ? matrix : transpose(matrix);
    // Each candidate is the answer times four of one of its components. The largest is used, since
    // the differences that others rest on vanish at a half turn.
    const T wx = m(1, 2) - m(2, 1), wy = m(2, 0) - m(0, 2), wz = m(0, 1) - m(1, 0);
    const T xy = m(0, 1) + m(1, 0), xz = m(0, 2) + m(2, 0), yz = m(1, 2) + m(2, 1);
    const Vector<T, 4> candidates[] = {{1 + m(0, 0) - m(1, 1) - m(2, 2), xy, xz, wx},
                                       {xy, 1 - m(0, 0) + m(1, 1) - m(2, 2), yz, wy},
                                       {xz, yz, 1 - m(0, 0) - m(1, 1) + m(2, 2), wz},
                                       {wx, wy, wz, 1 + m(0, 0) + m(1, 1) + m(2, 2)}};
    int best = 3;
    for (int i = 0; i < 3; ++i) {
        if (candidates[i][i] > candidates[best][best]) best = i;
    }
    return normalize(Quaternion<T>::from_xyzw(candidates[best]));
}

/// Turns from `a` to `b` at a steady rate, the short way round.
template <class T, Storage S>
Quaternion<T, S> slerp(const Quaternion<T, S>& a, const Quaternion<T, S>& b,
                       detail::Exactly<T> t) noexcept {
    const auto from = a.xyzw();
    const auto to = dot(from, b.xyzw()) < 0 ? -b.xyzw() : b.xyzw();
    const T angle = 2 * std::atan2(length(to - from), length(to + from));
    const auto blend = angle < static_cast<T>(1e-6)
                           ? lerp(from, to, t)
                           : from * std::sin((1 - t) * angle) + to * std::sin(t * angle);
    return normalize(Quaternion<T, S>::from_xyzw(blend));
}

}  // namespace vergence
