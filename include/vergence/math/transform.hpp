// Transforms that carry the spaces they go from and to. Each is the identity by default.
#pragma once

#include <vergence/math/spatial.hpp>

namespace vergence {
namespace detail {

/// Puts into words why a transform cannot be stored as one between other spaces.
template <class Wanted, class From, class To>
constexpr Wanted refuse_other_spaces() noexcept {
    constexpr bool backwards =
        std::is_same_v<typename Wanted::From, To> && std::is_same_v<typename Wanted::To, From>;
    static_assert(!backwards,
                  "this transform goes the opposite way to the one wanted: take its inverse");
    static_assert(backwards, "this transform joins other spaces than the ones wanted");
    return {};
}

}  // namespace detail

/// A rotation and then a translation: where `From` stands in `To`.
template <class FromSpace, class ToSpace, class T = float, Side V = Side::row>
struct Pose {
    using From = FromSpace;
    using To = ToSpace;
    using Scalar = T;
    static constexpr Side side = V;
    static_assert(From::axes.is_right_handed() == To::axes.is_right_handed(),
                  "a pose cannot mirror, and these spaces differ in handedness: use an Affine");
    static_assert(From::axes.metres_per_unit == To::axes.metres_per_unit,
                  "a pose cannot scale, and these spaces differ in unit: use an Affine");

    Point<To, T> position{};
    Quaternion<T> rotation{};

    template <class NewFrom, class NewTo>
    constexpr operator Pose<NewFrom, NewTo, T, V>() const noexcept {
        return detail::refuse_other_spaces<Pose<NewFrom, NewTo, T, V>, From, To>();
    }
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// A scale, then a rotation, then a translation.
template <class FromSpace, class ToSpace, class T = float, Side V = Side::row>
struct Placement {
    using From = FromSpace;
    using To = ToSpace;
    using Scalar = T;
    static constexpr Side side = V;

    Point<To, T> position{};
    Quaternion<T> rotation{};
    Vector<T, 3> scale{1, 1, 1};

    template <class NewFrom, class NewTo>
    constexpr operator Placement<NewFrom, NewTo, T, V>() const noexcept {
        return detail::refuse_other_spaces<Placement<NewFrom, NewTo, T, V>, From, To>();
    }
    friend constexpr bool operator==(const Placement&, const Placement&) = default;
};

/// Any linear map and then a translation.
template <class FromSpace, class ToSpace, class T = float, Side V = Side::row>
struct Affine {
    using From = FromSpace;
    using To = ToSpace;
    using Scalar = T;
    static constexpr Side side = V;

    /// Its rows are where X, Y and Z go, on either side.
    Matrix<T, 3, 3> linear = Matrix<T, 3, 3>::identity();
    Point<To, T> position{};

    template <class NewFrom, class NewTo>
    constexpr operator Affine<NewFrom, NewTo, T, V>() const noexcept {
        return detail::refuse_other_spaces<Affine<NewFrom, NewTo, T, V>, From, To>();
    }
    template <class NewFrom, class NewTo>
    constexpr operator Pose<NewFrom, NewTo, T, V>() const noexcept {
        static_assert(
            detail::never<NewFrom>,
            "an Affine may scale or mirror, which a pose cannot: use try_pose or decompose");
        return {};
    }
    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

/// Any map of homogeneous coordinates.
template <class FromSpace, class ToSpace, class T = float, Side V = Side::row>
struct Projection {
    using From = FromSpace;
    using To = ToSpace;
    using Scalar = T;
    static constexpr Side side = V;

    /// Its rows are where X, Y, Z and the origin go, on either side.
    Matrix<T, 4, 4> rows = Matrix<T, 4, 4>::identity();

    template <class NewFrom, class NewTo>
    constexpr operator Projection<NewFrom, NewTo, T, V>() const noexcept {
        return detail::refuse_other_spaces<Projection<NewFrom, NewTo, T, V>, From, To>();
    }
    friend constexpr bool operator==(const Projection&, const Projection&) = default;
};

template <class X>
concept AnyTransform = requires {
    typename X::From;
    typename X::To;
    X::side;
};

template <class From, class To, class T, Side V>
constexpr Affine<From, To, T, V> to_affine(const Pose<From, To, T, V>& pose) noexcept {
    return {to_matrix(pose.rotation), pose.position};
}

template <class From, class To, class T, Side V>
constexpr Affine<From, To, T, V> to_affine(const Placement<From, To, T, V>& placement) noexcept {
    const auto turn = to_matrix(placement.rotation);
    const auto& scale = placement.scale;
    return {Matrix<T, 3, 3>::from_rows(turn.row(0) * scale.x, turn.row(1) * scale.y,
                                       turn.row(2) * scale.z),
            placement.position};
}

template <class From, class To, class T, Side V>
constexpr Affine<From, To, T, V> to_affine(const Affine<From, To, T, V>& affine) noexcept {
    return affine;
}

template <AnyTransform X>
constexpr auto to_projection(const X& transform) noexcept {
    if constexpr (requires { transform.rows; }) {
        return transform;
    } else {
        using T = typename X::Scalar;
        const auto [linear, position] = to_affine(transform);
        return Projection<typename X::From, typename X::To, T, X::side>{
            Matrix<T, 4, 4>::from_rows(extend(linear.row(0), 0), extend(linear.row(1), 0),
                                       extend(linear.row(2), 0), extend(position.xyz(), 1))};
    }
}

/// The same numbers under other names, for spaces that coincide.
template <class NewFrom, class NewTo, class From, class To, class T, Side V>
constexpr Pose<NewFrom, NewTo, T, V> relabel(const Pose<From, To, T, V>& pose) noexcept {
    static_assert(NewFrom::axes == From::axes, "these spaces have different axes: convert instead");
    return {relabel<NewTo>(pose.position), pose.rotation};
}

template <class NewFrom, class NewTo, class From, class To, class T, Side V>
constexpr Affine<NewFrom, NewTo, T, V> relabel(const Affine<From, To, T, V>& affine) noexcept {
    static_assert(NewFrom::axes == From::axes, "these spaces have different axes: convert instead");
    return {affine.linear, relabel<NewTo>(affine.position)};
}

template <class From, class To, class T, Side V>
constexpr Pose<To, From, T, V> inverse(const Pose<From, To, T, V>& pose) noexcept {
    const auto back = inverse(pose.rotation);
    return {Point<From, T>(rotate(-pose.position.xyz(), back)), back};
}

/// A singular transform gives the one that takes everything to the origin.
template <class From, class To, class T, Side V>
constexpr Affine<To, From, T, V> inverse(const Affine<From, To, T, V>& affine) noexcept {
    const auto back = try_inverse(affine.linear).value_or(Matrix<T, 3, 3>{});
    return {back, Point<From, T>(-affine.position.xyz() * back)};
}

/// Splits off the scale, with a mirror on X. Shear is lost. An axis of no length gets a scale of
/// zero, and the direction that the others leave for it.
template <class From, class To, class T, Side V>
constexpr Placement<From, To, T, V> decompose(const Affine<From, To, T, V>& affine) noexcept {
    const auto& m = affine.linear;
    Vector<T, 3> scale{length(m.row(0)), length(m.row(1)), length(m.row(2))};
    Vector<T, 3> units[] = {normalize(m.row(0)), normalize(m.row(1)), normalize(m.row(2))};
    if (dot(units[0], cross(units[1], units[2])) < 0) {
        scale.x = -scale.x;
        units[0] = -units[0];
    }
    constexpr Vector<T, 3> zero;
    for (int i = 0; i < 3; ++i) {
        if (units[i] != zero) continue;
        const auto &next = units[(i + 1) % 3], &last = units[(i + 2) % 3];
        units[i] = normalize(cross(next, last));
        if (units[i] == zero) units[i] = perpendicular_to(next + last);
        if (units[i] == zero) return {affine.position, {}, scale};
    }
    return {affine.position,
            to_quaternion(Matrix<T, 3, 3>::from_rows(units[0], units[1], units[2])), scale};
}

/// Nothing if the transform mirrors, or scales or shears by more than `tolerance`.
template <class From, class To, class T, Side V>
constexpr std::optional<Pose<From, To, T, V>> try_pose(
    const Affine<From, To, T, V>& affine, detail::Exactly<T> tolerance = T(1e-3)) noexcept {
    const auto rotation = to_quaternion(affine.linear);
    const auto error = to_matrix(rotation) - affine.linear;
    for (int i = 0; i < 3; ++i) {
        if (!(length(error.row(i)) <= tolerance)) return std::nullopt;
    }
    return Pose<From, To, T, V>{affine.position, rotation};
}

template <class From, class To, class T, Side V>
Pose<From, To, T, V> interpolate(const Pose<From, To, T, V>& a, const Pose<From, To, T, V>& b,
                                 detail::Exactly<T> t) noexcept {
    return {lerp(a.position, b.position, t), slerp(a.rotation, b.rotation, t)};
}

}  // namespace vergence
