// Typed values rewritten in another system's axes and unit, keeping right, up and forward.
#pragma once

#include <vergence/math/products.hpp>

namespace vergence {

template <class From, class To>
inline constexpr AxisChange axis_change{From::axes, To::axes};

/// A direction is a difference of points, so its length follows the unit. A normal's does not.
template <class To, Kind K, class From, class T>
constexpr Spatial<K, To, T> convert(const Spatial<K, From, T>& v) noexcept {
    constexpr AxisChange change = axis_change<From, To>;
    if constexpr (K == Kind::normal) {
        return Spatial<K, To, T>(change.direction(v.xyz()));
    } else if constexpr (K == Kind::angular_velocity) {
        return Spatial<K, To, T>(change.angular_velocity(v.xyz()));
    } else {
        return Spatial<K, To, T>(change.point(v.xyz()));
    }
}

namespace detail {

/// `v` holds numbers that were written in `Written`'s conventions. Returns what they meant.
template <class Written, Kind K, class In, class T>
constexpr Spatial<K, In, T> reread(const Spatial<K, In, T>& v) noexcept {
    return convert<In>(Spatial<K, Written, T>(v.xyz()));
}

}  // namespace detail

/// The change of axes as a matrix for row vectors, without the change of unit.
template <class T = float>
constexpr Matrix<T, 3, 3> to_matrix(const AxisChange& change) noexcept {
    return Matrix<T, 3, 3>::from_rows(change.direction(unit_vector<T>(Axis::plus_x)),
                                      change.direction(unit_vector<T>(Axis::plus_y)),
                                      change.direction(unit_vector<T>(Axis::plus_z)));
}

/// The transform between two spaces that differ only in their conventions.
template <class From, class To, class T = float, Side V = Side::row>
constexpr Affine<From, To, T, V> conversion() noexcept {
    const auto row = [](Axis axis) { return axis_change<From, To>.point(unit_vector<T>(axis)); };
    return {Matrix<T, 3, 3>::from_rows(row(Axis::plus_x), row(Axis::plus_y), row(Axis::plus_z))};
}

/// The rotation of a body whose own axes change by `body` while its surroundings' change by
/// `world`. Both changes must mirror, or neither.
template <class T>
constexpr Quaternion<T> convert(const Quaternion<T>& rotation, const AxisChange& body,
                                const AxisChange& world) noexcept {
    const auto difference = transpose(to_matrix<T>(body)) * to_matrix<T>(world);
    return world.rotation(rotation) * to_quaternion(difference);
}

/// The same transform, between spaces with other conventions.
template <class NewFrom, class NewTo, class From, class To, class T, Side V>
constexpr Pose<NewFrom, NewTo, T, V> convert(const Pose<From, To, T, V>& pose) noexcept {
    constexpr AxisChange body = axis_change<From, NewFrom>, world = axis_change<To, NewTo>;
    if constexpr (to_matrix(body) == to_matrix(world)) {
        return {convert<NewTo>(pose.position), world.rotation(pose.rotation)};
    } else {
        return {convert<NewTo>(pose.position), convert(pose.rotation, body, world)};
    }
}

template <class NewFrom, class NewTo, AnyTransform X>
    requires(!detail::Rigid<X>)
constexpr auto convert(const X& transform) noexcept {
    using T = typename X::Scalar;
    return detail::chain(
        detail::chain(conversion<NewFrom, typename X::From, T, X::side>(), transform),
        conversion<typename X::To, NewTo, T, X::side>());
}

}  // namespace vergence
