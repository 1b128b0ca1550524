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
    static constexpr Quaternion from_wxyz(const Vector<T, 4, S>& v) noexcept {
        return {v[1], v[2], v[3], v[0]};
    }
    constexpr Vector<T, 3, S> xyz() const noexcept { return {x, y, z}; }
    constexpr Vector<T, 4, S> xyzw() const noexcept { return {x, y, z, w}; }
    constexpr Vector<T, 4, S> wxyz() const noexcept { return {w, x, y, z}; }
    friend constexpr bool operator==(const Quaternion&, const Quaternion&) = default;
};

using Quat = Quaternion<float>;

template <class T, Storage S>
constexpr Quaternion<T, S> operator*(const Quaternion<T, S>& a,
                                     const Quaternion<T, S>& b) noexcept {
    using detail::swizzle;
    const auto p = detail::load_lanes(a), q = detail::load_lanes(b);
    const auto shared_sign = swizzle<0, 1, 2, 0>(p) * swizzle<3, 3, 3, 0>(q) +
                             swizzle<1, 2, 0, 1>(p) * swizzle<2, 0, 1, 1>(q);
    return detail::from_lanes<Quaternion<T, S>>(
        (detail::spread<3>(p) * q - swizzle<2, 0, 1, 2>(p) * swizzle<1, 2, 0, 2>(q)) +
        shared_sign * detail::Lanes<T>{1, 1, 1, -1});
}

/// `q` must have unit length.
template <class T, Storage S>
constexpr Quaternion<T, S> inverse(const Quaternion<T, S>& q) noexcept {
    return {-q.x, -q.y, -q.z, q.w};
}

namespace detail {

template <class T, Storage S = Storage::packed>
constexpr Quaternion<T, S> unit_quaternion(const Lanes<T>& lanes) noexcept {
    const T square = first_lane<T>(total(lanes * lanes));
    Lanes<T> unit{0, 0, 0, 1};
    if (is_sound_square(square)) [[likely]] {
        unit = lanes / scalar::sqrt(square);
    } else if (const auto v = normalize_extreme(from_lanes<Vector<T, 4>>(lanes)); dot(v, v) > 0) {
        unit = to_lanes(v);
    }
    return from_lanes<Quaternion<T, S>>(unit);
}

}  // namespace detail

/// One that is zero or not finite becomes the identity.
template <class T, Storage S>
constexpr Quaternion<T, S> normalize(const Quaternion<T, S>& q) noexcept {
    return detail::unit_quaternion<T, S>(detail::to_lanes(q));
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
    const auto [x, y, z, w] = q;
    const T x2 = x + x, y2 = y + y, z2 = z + z;
    // The brackets keep GCC from packing the nine into vectors, which is slower.
    return Matrix<T, 3, 3>::from_rows(Row{1 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2},
                                      Row{x * y2 - w * z2, 1 - (x * x2 + z * z2), y * z2 + w * x2},
                                      Row{x * z2 + w * y2, y * z2 - w * x2, 1 - (x * x2 + y * y2)});
}

/// `m` must be a rotation. The result has unit length even if it is not.
template <class T, Side V, Order O, Storage S>
constexpr Quaternion<T> to_quaternion(const Matrix<T, 3, 3, V, O, S>& matrix) noexcept {
    const auto m = [&](int row, int column) {
        return V == Side::row ? matrix(row, column) : matrix(column, row);
    };
    // Each candidate is the answer times four of one of its components. One that is at least a half
    // is used, since the differences that the others rest on vanish at a half turn.
    const auto candidate = [&]() -> detail::Lanes<T> {
        using L = detail::Lanes<T>;
        const auto plus = [&](int i, int j) { return m(i, j) + m(j, i); };
        const auto minus = [&](int i, int j) { return m(i, j) - m(j, i); };
        if (detail::bits_of(m(2, 2)) < 0) {
            const T base = 1 - m(2, 2), lead = m(0, 0) - m(1, 1);
            if (lead > 0) return L{base + lead, plus(0, 1), plus(0, 2), minus(1, 2)};
            return L{plus(0, 1), base - lead, plus(1, 2), minus(2, 0)};
        }
        const T base = 1 + m(2, 2), lead = m(0, 0) + m(1, 1);
        if (lead < 0) return L{plus(0, 2), plus(1, 2), base - lead, minus(0, 1)};
        return L{minus(1, 2), minus(2, 0), minus(0, 1), base + lead};
    };
    const auto lanes = candidate();
    const auto squares = detail::total(lanes * lanes);
    const T square = detail::first_lane<T>(squares);
    if (!detail::is_finite_and_positive(square)) [[unlikely]]
        return {};
    // In this order, the division does not wait for the root.
    return detail::from_lanes<Quaternion<T>>(detail::quotients(lanes, squares) *
                                             scalar::sqrt(square));
}

namespace detail {

// Slerp's weight `sin(t a) / sin(a)` is `t sinc(t a) / sinc(a)`. `sinc` is smooth in the square of
// its angle, and that square in `1 - cos(a)`, so two short polynomials reach float's precision.
// The highest power comes first in both.

/// `acos(1 - x)^2 / x`, interpolated at seven Chebyshev nodes of 0..1.
inline constexpr float angle_square_series[] = {0.00898615454F, -0.00991156646F, 0.0209522031F,
                                                0.0244833323F,  0.0896019434F,   0.333287736F,
                                                2.00000047F};
/// Taylor's series of `sin(a) / a` in `a^2`.
inline constexpr float sinc_series[] = {-1 / 39916800.0F, 1 / 362880.0F, -1 / 5040.0F,
                                        1 / 120.0F,       -1 / 6.0F,     1};

/// The weights of the two ends, up to a common factor.
template <class T>
Vector<T, 2> slerp_weights(T cosine, T t) noexcept {
    const Vector<T, 2> shares{1 - t, t};
    if constexpr (std::is_same_v<T, float>) {
        if (t >= 0 && t <= 1 && cosine <= 1) [[likely]] {
            const auto& a = angle_square_series;
            const auto& s = sinc_series;
            const float x = 1 - cosine, x2 = x * x;
            const float square =
                x * (((a[0] * x2 + (a[1] * x + a[2])) * x2 + (a[3] * x + a[4])) * x2 +
                     (a[5] * x + a[6]));
            const auto sinc = [&](float y) {
                return ((s[0] * y + s[1]) * (y * y) + (s[2] * y + s[3])) * (y * y) +
                       (s[4] * y + s[5]);
            };
            return map([&](float share) { return share * sinc(share * share * square); }, shares);
        }
    }
    if (!(cosine < 1)) return shares;
    // Where acos is imprecise, the weights hardly depend on the angle.
    const T angle = std::acos(cosine);
    return {std::sin(shares.x * angle), std::sin(shares.y * angle)};
}

}  // namespace detail

/// Turns from `a` to `b` at a steady rate, the short way round, and on past them beyond 0..1.
template <class T, Storage S>
Quaternion<T, S> slerp(const Quaternion<T, S>& a, const Quaternion<T, S>& b,
                       detail::Exactly<T> t) noexcept {
    const auto from = detail::load_lanes(a), to = detail::load_lanes(b);
    const T cosine = detail::total(from * to)[0];
    const auto weights = detail::slerp_weights(scalar::abs(cosine), t);
    return detail::unit_quaternion<T, S>(from * weights.x +
                                         to * std::copysign(T{1}, cosine) * weights.y);
}

}  // namespace vergence
