// Turning a camera, or anything else, towards a target.
#pragma once

#include <vergence/math/convert.hpp>

namespace vergence {

/// The view from `eye`: it takes `target` onto the forward axis of `To`, and `up` towards its up.
/// Nothing if `target` is `eye`, or lies along `up`.
template <class To = Camera, class In, class T>
constexpr std::optional<Affine<In, To, T>> look_at(
    const Point<In, T>& eye, const detail::Exactly<Point<In, T>>& target,
    const detail::Exactly<Direction<In, T>>& up = up_in<In, T>) noexcept {
    auto forward = normalize((target - eye).xyz());
    auto side = cross(forward, up.xyz());
    const T side_squared = dot(side, side);
    if (!(side_squared > dot(up, up) / 1024 && detail::is_sound_square(side_squared)))
        [[unlikely]] {
        side = cross(forward, normalize(up.xyz()));
        if (!(length(side) > 64 * std::numeric_limits<T>::epsilon())) return std::nullopt;
        // Rounding leaves so short a vector out of square.
        side -= forward * dot(side, forward);
    }
    side = detail::divide_at_once(side, scalar::sqrt(dot(side, side)));
    auto above = cross(side, forward);
    constexpr bool right_handed = In::axes.is_right_handed();
    auto right = right_handed ? side : -side;

    constexpr Axes camera{Axis::plus_x, Axis::plus_y, Axis::plus_z, In::axes.metres_per_unit};
    constexpr AxisChange change(camera, To::axes);
    auto linear =
        Matrix<T, 3, 3>::from_rows(change.point(Vector<T, 3>{right.x, above.x, forward.x}),
                                   change.point(Vector<T, 3>{right.y, above.y, forward.y}),
                                   change.point(Vector<T, 3>{right.z, above.z, forward.z}));
    return Affine<In, To, T>{linear, Point<To, T>(-eye.xyz() * linear)};
}

/// Uses `fallback_up` where `target` lies along `up`.
template <class To = Camera, class In, class T>
constexpr std::optional<Affine<In, To, T>> look_at(
    const Point<In, T>& eye, const detail::Exactly<Point<In, T>>& target,
    const detail::Exactly<Direction<In, T>>& up,
    const detail::Exactly<Direction<In, T>>& fallback_up) noexcept {
    const auto view = look_at<To>(eye, target, up);
    return view ? view : look_at<To>(eye, target, fallback_up);
}

/// The pose at `eye` whose forward axis points at `target`. `up...` and refusals are `look_at`'s.
template <class From, class In, class T, class... Up>
constexpr std::optional<Pose<From, In, T>> pose_facing(const Point<In, T>& eye,
                                                       const detail::Exactly<Point<In, T>>& target,
                                                       const Up&... up) noexcept {
    const auto view = look_at<From>(eye, target, up...);
    if (!view) return std::nullopt;
    return Pose<From, In, T>{eye, inverse(to_quaternion(view->linear))};
}

}  // namespace vergence
