// How points, planes, spheres, boxes and triangles lie to each other. Touching counts as inside.
#pragma once

#include <vergence/math/products.hpp>
#include <vergence/math/shapes.hpp>

namespace vergence {

/// Towards the side from which the corners run counter-clockwise. Zero if there is no area.
template <class In, class T>
constexpr Normal<In, T> normal_of(const Triangle<In, T>& triangle) noexcept {
    const auto across = normalize(cross(triangle.b - triangle.a, triangle.c - triangle.a).xyz());
    return Normal<In, T>(In::axes.is_right_handed() ? across : -across);
}

/// Nothing if the normal is zero.
template <class In, class T>
constexpr std::optional<Plane<In, T>> plane_through(
    const Point<In, T>& point, const detail::Exactly<Normal<In, T>>& normal) noexcept {
    const auto unit = normalize(normal);
    if (unit == Normal<In, T>{}) return std::nullopt;
    return Plane<In, T>{unit, -dot(unit.xyz(), point.xyz())};
}

template <class In, class T>
constexpr Point<In, T> closest_point(const Plane<In, T>& plane,
                                     const detail::Exactly<Point<In, T>>& point) noexcept {
    return point - Direction<In, T>(plane.normal.xyz()) * plane.distance_to(point);
}

/// The box must not be empty.
template <class In, class T>
constexpr Point<In, T> closest_point(const Box<In, T>& box,
                                     const detail::Exactly<Point<In, T>>& point) noexcept {
    return Point<In, T>(min(max(point.xyz(), box.min.xyz()), box.max.xyz()));
}

template <class In, class T>
constexpr Point<In, T> closest_point(const Triangle<In, T>& triangle,
                                     const detail::Exactly<Point<In, T>>& point) noexcept {
    const auto across = normalize(cross(triangle.b - triangle.a, triangle.c - triangle.a));
    const Point<In, T> corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
    bool over_face = true;
    Point<In, T> best = triangle.a;
    for (int i = 0; i < 3; ++i) {
        const auto edge = corners[i + 1] - corners[i], offset = point - corners[i];
        over_face = over_face && dot(cross(edge, offset), across) > 0;
        const T along = dot(offset, edge), whole = dot(edge, edge);
        const auto on_edge = corners[i] + edge * (along <= 0       ? 0
                                                  : along >= whole ? 1
                                                                   : along / whole);
        if (distance(on_edge, point) < distance(best, point)) best = on_edge;
    }
    return over_face ? point - across * dot(point - triangle.a, across) : best;
}

template <class In, class T>
constexpr bool contains(const Sphere<In, T>& sphere,
                        const detail::Exactly<Point<In, T>>& point) noexcept {
    return distance(sphere.center, point) <= sphere.radius;
}

template <class In, class T>
constexpr bool contains(const Box<In, T>& box,
                        const detail::Exactly<Point<In, T>>& point) noexcept {
    return !box.is_empty() && closest_point(box, point) == point;
}

template <class In, class T>
constexpr bool overlaps(const Sphere<In, T>& a, const Sphere<In, T>& b) noexcept {
    return distance(a.center, b.center) <= a.radius + b.radius;
}

/// For a `Plane`, `Box` or `Triangle`.
template <class In, class T, template <class, class> class Shape>
constexpr bool overlaps(const Sphere<In, T>& sphere, const Shape<In, T>& shape) noexcept {
    return contains(sphere, closest_point(shape, sphere.center));
}

template <class In, class T>
constexpr bool overlaps(const Box<In, T>& a, const Box<In, T>& b) noexcept {
    const Box<In, T> common{Point<In, T>(max(a.min.xyz(), b.min.xyz())),
                            Point<In, T>(min(a.max.xyz(), b.max.xyz()))};
    return !common.is_empty();
}

/// The smallest box that holds the transformed one. An empty box stays empty.
template <class In, class T, AnyTransform X>
constexpr Box<typename X::To, T> transformed(const Box<In, T>& box, const X& transform) noexcept {
    if (box.is_empty()) return {};
    const auto affine = to_affine(transform);
    Vector<T, 3> reach;
    for (int i = 0; i < 3; ++i) {
        const auto half_edge = affine.linear.row(i) * (box.size().xyz()[i] / 2);
        reach += max(half_edge, -half_edge);
    }
    const auto center = detail::apply(box.center(), affine);
    const Direction<typename X::To, T> to_corner(reach);
    return {center - to_corner, center + to_corner};
}

}  // namespace vergence
