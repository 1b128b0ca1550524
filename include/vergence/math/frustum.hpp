// The volume that a view sees, and what lies in it.
#pragma once

#include <vergence/math/camera.hpp>
#include <vergence/math/shapes.hpp>

namespace vergence {

/// Six planes that face inwards. A side that is open, such as an infinitely far one, has an
/// infinite offset.
template <class In, class T = float>
struct Frustum {
    static constexpr int plane_count = 6;
    /// At clip x = -1 and 1, then y = -1 and 1, then near and far.
    Plane<In, T> planes[plane_count]{};
};

namespace detail {

/// The plane `dot(equation, (x, y, z, 1)) = 0`. With no normal, it holds everything or nothing.
template <class In, class T>
constexpr Plane<In, T> plane_from(const Vector<T, 4>& equation) noexcept {
    const T size = length(equation.xyz());
    if (size == 0) return {.offset = equation.w >= 0 ? infinity<T> : -infinity<T>};
    return {Normal<In, T>(equation.xyz() / size), equation.w / size};
}

}  // namespace detail

/// `clip` must be the convention that the projection was built with.
template <class From, class T, Side V>
constexpr Frustum<From, T> frustum_of(const Projection<From, Clip, T, V>& projection,
                                      ClipConvention clip = {}) noexcept {
    const auto& m = projection.rows;
    const auto x = m.column(0), y = m.column(1), z = m.column(2), w = m.column(3);
    const auto least_depth = clip.depth_from_minus_one ? w + z : z;
    const auto greatest_depth = w - z;
    constexpr auto plane = detail::plane_from<From, T>;
    return {{plane(w + x), plane(w - x), plane(w + y), plane(w - y),
             plane(clip.reversed_depth ? greatest_depth : least_depth),
             plane(clip.reversed_depth ? least_depth : greatest_depth)}};
}

/// The same plane in the space that `transform` leads to.
template <class In, class T, AnyTransform X>
constexpr Plane<typename X::To, T> transformed(const Plane<In, T>& plane,
                                               const X& transform) noexcept {
    const auto normal = detail::apply(plane.normal, transform);
    if (!scalar::is_finite(plane.offset)) return {normal, plane.offset};
    const auto on_plane =
        detail::apply(Point<In, T>(plane.normal.xyz() * -plane.offset), transform);
    return {normal, -dot(normal.xyz(), on_plane.xyz())};
}

template <class In, class T, AnyTransform X>
constexpr Frustum<typename X::To, T> transformed(const Frustum<In, T>& frustum,
                                                 const X& transform) noexcept {
    Frustum<typename X::To, T> result;
    for (int i = 0; i < frustum.plane_count; ++i) {
        result.planes[i] = transformed(frustum.planes[i], transform);
    }
    return result;
}

/// Never false for a sphere that reaches in, but may be true for one just outside a corner.
template <class In, class T>
constexpr bool may_overlap(const Frustum<In, T>& frustum, const Sphere<In, T>& sphere) noexcept {
    for (const auto& plane : frustum.planes) {
        if (!(plane.distance_to(sphere.center) >= -sphere.radius)) return false;
    }
    return true;
}

/// Never false for a box that reaches in, but may be true for one just outside a corner.
template <class In, class T>
constexpr bool may_overlap(const Frustum<In, T>& frustum, const Box<In, T>& box) noexcept {
    for (const auto& plane : frustum.planes) {
        const Point<In, T> innermost{plane.normal.x < 0 ? box.min.x : box.max.x,
                                     plane.normal.y < 0 ? box.min.y : box.max.y,
                                     plane.normal.z < 0 ? box.min.z : box.max.z};
        if (!(plane.distance_to(innermost) >= 0)) return false;
    }
    return true;
}

template <class In, class T>
constexpr bool contains(const Frustum<In, T>& frustum, const Point<In, T>& point) noexcept {
    return may_overlap(frustum, Sphere<In, T>{point, 0});
}

}  // namespace vergence
