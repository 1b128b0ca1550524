// Where rays meet shapes.
//
// Each `intersect` gives the least `t >= 0` for which `point_at(ray, t)` is in the shape: a
// distance if the direction has unit length. Spheres and boxes are solid, so a ray that starts
// inside gives 0. Planes and triangles have two sides, and a ray that runs in their plane misses.
#pragma once

#include <vergence/math/overlap.hpp>

namespace vergence {

template <class In, class T>
constexpr Point<In, T> point_at(const Ray<In, T>& ray, detail::Exactly<T> t) noexcept {
    return ray.origin + ray.direction * t;
}

namespace detail {

template <class T>
constexpr std::optional<T> quotient_if_ahead(T distance, T speed) noexcept {
    if (speed == 0) return std::nullopt;
    const T t = distance / speed;
    return t >= 0 && t < infinity<T> ? std::optional(t) : std::nullopt;
}

}  // namespace detail

template <class In, class OtherIn, class T>
constexpr std::optional<T> intersect(const Ray<In, T>& ray,
                                     const Plane<OtherIn, T>& plane) noexcept {
    const T speed = dot(plane.normal, ray.direction);
    return detail::quotient_if_ahead(-plane.distance_to(ray.origin), speed);
}

template <class In, class OtherIn, class T>
constexpr std::optional<T> intersect(const Ray<In, T>& ray,
                                     const Sphere<OtherIn, T>& sphere) noexcept {
    const auto to_center = sphere.center - ray.origin;
    const T radius_squared = sphere.radius * sphere.radius;
    if (dot(to_center, to_center) <= radius_squared) return T{0};
    // The miss is measured as a vector: the usual discriminant cancels for small, far spheres.
    const auto along = normalize(ray.direction);
    const T closest = dot(to_center, along);
    const auto miss = to_center - along * closest;
    const T half_chord_squared = radius_squared - dot(miss, miss);
    if (!(closest > 0 && half_chord_squared >= 0)) return std::nullopt;
    return scalar::max<T>(closest - scalar::sqrt(half_chord_squared), 0) / length(ray.direction);
}

template <class In, class OtherIn, class T>
constexpr std::optional<T> intersect(const Ray<In, T>& ray, const Box<OtherIn, T>& box) noexcept {
    if (box.is_empty()) return std::nullopt;
    const auto low = (box.min - ray.origin).xyz(), high = (box.max - ray.origin).xyz();
    T enter = 0, leave = infinity<T>;
    for (int i = 0; i < 3; ++i) {
        const T speed = ray.direction.xyz()[i];
        if (speed != 0) {
            enter = scalar::max((speed > 0 ? low[i] : high[i]) / speed, enter);
            leave = scalar::min((speed > 0 ? high[i] : low[i]) / speed, leave);
        } else if (!(low[i] <= 0 && high[i] >= 0)) {
            return std::nullopt;
        }
        if (!(enter <= leave)) return std::nullopt;
    }
    return enter;
}

/// No ray slips between two triangles that share an edge.
template <class In, class OtherIn, class T>
constexpr std::optional<T> intersect(const Ray<In, T>& ray,
                                     const Triangle<OtherIn, T>& triangle) noexcept {
    const auto a = triangle.a - ray.origin, b = triangle.b - ray.origin,
               c = triangle.c - ray.origin;
    // Exchanging an edge's ends negates this exactly, so neighbours agree on the side.
    const auto side = [&](const auto& p, const auto& q) {
        return dot(cross(q - p, q + p), ray.direction);
    };
    const T u = side(a, b), v = side(b, c), w = side(c, a);
    if (!((u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0))) return std::nullopt;
    const auto across = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    return detail::quotient_if_ahead(dot(across, a), dot(across, ray.direction));
}

}  // namespace vergence
