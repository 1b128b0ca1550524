// Simple shapes that know their space.
#pragma once

#include <vergence/math/spatial.hpp>

namespace vergence {

template <class In, class T = float>
struct Ray {
    Point<In, T> origin{};
    Direction<In, T> direction = forward_in<In, T>;
};

/// The points `p` with `dot(normal, p) + offset = 0`. The normal has unit length and points inside.
template <class In, class T = float>
struct Plane {
    Normal<In, T> normal{up_in<In, T>.xyz()};
    T offset{};

    constexpr T distance_to(const Point<In, T>& point) const noexcept {
        return dot(normal.xyz(), point.xyz()) + offset;
    }
};

template <class In, class T = float>
struct Sphere {
    Point<In, T> center{};
    T radius{};
};

template <class In, class T = float>
struct Triangle {
    Point<In, T> a{}, b{}, c{};
};

/// Aligned with the axes, and empty by default.
template <class In, class T = float>
struct Box {
    Point<In, T> min{infinity<T>, infinity<T>, infinity<T>};
    Point<In, T> max{-infinity<T>, -infinity<T>, -infinity<T>};

    constexpr bool is_empty() const noexcept {
        return min.x > max.x || min.y > max.y || min.z > max.z;
    }
    constexpr Point<In, T> center() const noexcept {
        return is_empty() ? Point<In, T>{} : lerp(min, max, T{0.5});
    }
    constexpr Direction<In, T> size() const noexcept {
        return is_empty() ? Direction<In, T>{} : max - min;
    }
    constexpr void include(const Point<In, T>& point) noexcept {
        min = Point<In, T>(vergence::min(min.xyz(), point.xyz()));
        max = Point<In, T>(vergence::max(max.xyz(), point.xyz()));
    }
};

}  // namespace vergence
