// Points, directions, normals and angular velocities that know their space.
#pragma once

#include <vergence/math/spaces.hpp>

namespace vergence {

/// What three numbers mean, which decides how a transform acts on them.
enum class Kind : unsigned char { point, direction, normal, angular_velocity };

template <Kind K, class In, class T = float>
struct Spatial {
    T x{}, y{}, z{};

    constexpr Spatial() noexcept = default;
    constexpr Spatial(T x_value, T y_value, T z_value) noexcept
        : x(x_value), y(y_value), z(z_value) {}
    constexpr explicit Spatial(const Vector<T, 3>& v) noexcept : x(v.x), y(v.y), z(v.z) {}

    template <Kind OtherK, class OtherIn>
    constexpr Spatial(const Spatial<OtherK, OtherIn, T>& /*other*/) noexcept {
        static_assert(std::is_same_v<In, OtherIn>,
                      "this value is in another space than the one wanted: transform it first");
        static_assert(K == OtherK,
                      "points, directions, normals and angular velocities transform differently, "
                      "so one cannot stand for another");
    }

    constexpr Vector<T, 3> xyz() const noexcept { return {x, y, z}; }
    friend constexpr bool operator==(const Spatial&, const Spatial&) = default;
};

template <class In, class T = float>
using Point = Spatial<Kind::point, In, T>;
/// The difference of two points, or a linear velocity per second. It has any length.
template <class In, class T = float>
using Direction = Spatial<Kind::direction, In, T>;
template <class In, class T = float>
using Normal = Spatial<Kind::normal, In, T>;
/// The axis of a spin, with the rate in radians per second as its length.
template <class In, class T = float>
using AngularVelocity = Spatial<Kind::angular_velocity, In, T>;

template <class In, class T = float>
inline constexpr Direction<In, T> right_in{unit_vector<T>(In::axes.right)};
template <class In, class T = float>
inline constexpr Direction<In, T> up_in{unit_vector<T>(In::axes.up)};
template <class In, class T = float>
inline constexpr Direction<In, T> forward_in{unit_vector<T>(In::axes.forward)};

namespace detail {

template <class A, class B>
constexpr void require_one_space() noexcept {
    static_assert(std::is_same_v<A, B>,
                  "these values are in different spaces: transform one of them first");
}

template <Kind... K>
constexpr void refuse_points() noexcept {
    static_assert(((K != Kind::point) && ...),
                  "a point has no length or direction: subtract another point first");
}

}  // namespace detail

template <Kind A, Kind B, class In, class OtherIn, class T>
constexpr auto operator+(const Spatial<A, In, T>& a, const Spatial<B, OtherIn, T>& b) noexcept {
    detail::require_one_space<In, OtherIn>();
    static_assert(A != Kind::point || B != Kind::point,
                  "two points cannot be added: add a direction to a point, or use lerp");
    static_assert(A == B || (A == Kind::point && B == Kind::direction),
                  "only values of one kind add up, or a point and then a direction");
    return Spatial<A, In, T>(a.xyz() + b.xyz());
}

template <Kind A, Kind B, class In, class OtherIn, class T>
constexpr auto operator-(const Spatial<A, In, T>& a, const Spatial<B, OtherIn, T>& b) noexcept {
    detail::require_one_space<In, OtherIn>();
    static_assert(A == B || (A == Kind::point && B == Kind::direction),
                  "only values of one kind subtract, or a direction from a point");
    return Spatial<(B == Kind::point ? Kind::direction : A), In, T>(a.xyz() - b.xyz());
}

template <Kind K, class In, class T, class Other>
constexpr Spatial<K, In, T>& operator+=(Spatial<K, In, T>& a, const Other& b) noexcept {
    return a = a + b;
}

template <Kind K, class In, class T, class Other>
constexpr Spatial<K, In, T>& operator-=(Spatial<K, In, T>& a, const Other& b) noexcept {
    return a = a - b;
}

template <Kind K, class In, class T>
constexpr Spatial<K, In, T> operator*(const Spatial<K, In, T>& v,
                                      detail::Exactly<T> factor) noexcept {
    detail::refuse_points<K>();
    return Spatial<K, In, T>(v.xyz() * factor);
}

template <Kind K, class In, class T>
constexpr Spatial<K, In, T> operator*(detail::Exactly<T> factor,
                                      const Spatial<K, In, T>& v) noexcept {
    return v * factor;
}

template <Kind K, class In, class T>
constexpr Spatial<K, In, T> operator/(const Spatial<K, In, T>& v,
                                      detail::Exactly<T> divisor) noexcept {
    detail::refuse_points<K>();
    return Spatial<K, In, T>(v.xyz() / divisor);
}

template <Kind K, class In, class T>
constexpr Spatial<K, In, T> operator-(const Spatial<K, In, T>& v) noexcept {
    return v * -1;
}

template <Kind A, Kind B, class In, class OtherIn, class T>
constexpr T dot(const Spatial<A, In, T>& a, const Spatial<B, OtherIn, T>& b) noexcept {
    detail::require_one_space<In, OtherIn>();
    detail::refuse_points<A, B>();
    return dot(a.xyz(), b.xyz());
}

template <Kind A, Kind B, class In, class OtherIn, class T>
constexpr Direction<In, T> cross(const Spatial<A, In, T>& a,
                                 const Spatial<B, OtherIn, T>& b) noexcept {
    detail::require_one_space<In, OtherIn>();
    detail::refuse_points<A, B>();
    return Direction<In, T>(cross(a.xyz(), b.xyz()));
}

template <Kind K, class In, class T>
constexpr T length(const Spatial<K, In, T>& v) noexcept {
    detail::refuse_points<K>();
    return length(v.xyz());
}

template <class In, class OtherIn, class T>
constexpr T distance(const Point<In, T>& a, const Point<OtherIn, T>& b) noexcept {
    return length(a - b);
}

/// One that is zero or not finite gives zero.
template <Kind K, class In, class T>
constexpr Spatial<K, In, T> normalize(const Spatial<K, In, T>& v) noexcept {
    detail::refuse_points<K>();
    return Spatial<K, In, T>(normalize(v.xyz()));
}

template <Kind K, class In, class T>
constexpr Spatial<K, In, T> lerp(const Spatial<K, In, T>& a, const Spatial<K, In, T>& b,
                                 detail::Exactly<T> t) noexcept {
    return Spatial<K, In, T>(lerp(a.xyz(), b.xyz(), t));
}

/// The same numbers under another name, for two spaces that coincide.
template <class To, Kind K, class From, class T>
constexpr Spatial<K, To, T> relabel(const Spatial<K, From, T>& v) noexcept {
    static_assert(From::axes == To::axes, "these spaces have different axes: convert instead");
    return Spatial<K, To, T>(v.xyz());
}

}  // namespace vergence
