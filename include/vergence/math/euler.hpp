// Euler angles, in any order of three different axes.
#pragma once

#include <vergence/math/quaternion.hpp>

namespace vergence {

/// Turns about fixed axes, the first applied first. About moving axes the same turns read
/// backwards.
enum class EulerOrder : unsigned char { xyz, yzx, zxy, xzy, yxz, zyx };

template <class T = float>
struct EulerAngles {
    BasicAngle<T> x{}, y{}, z{};
};

namespace detail {

struct EulerAxes {
    constexpr explicit EulerAxes(EulerOrder order) noexcept
        : cyclic(order <= EulerOrder::zxy),
          first(static_cast<int>(order) % 3),
          second((first + (cyclic ? 1 : 2)) % 3),
          third(3 - first - second) {}

    bool cyclic;
    int first, second, third;
};

}  // namespace detail

template <class T = float>
constexpr Quaternion<T> to_quaternion(const EulerAngles<T>& angles, EulerOrder order) noexcept {
    const detail::EulerAxes about(order);
    const Quaternion<T> turns[] = {rotation_x<T>(angles.x), rotation_y<T>(angles.y),
                                   rotation_z<T>(angles.z)};
    return turns[about.third] * turns[about.second] * turns[about.first];
}

/// The second angle is within a quarter turn of zero. At either end of that range the other two
/// axes are one, and the first angle is zero.
template <class T>
EulerAngles<T> to_euler(const Quaternion<T>& rotation, EulerOrder order) noexcept {
    const detail::EulerAxes about(order);
    const T sign = about.cyclic ? 1 : -1;
    const auto axis = rotation.xyz();
    const T a = axis[about.first], b = axis[about.second] * sign, c = axis[about.third];
    // As complex numbers, these point along half the sum and half the difference of the outer
    // angles. A pole shrinks one of them, but only the one that has ceased to matter.
    Vector<T, 2> sum{rotation.w - b, c + a}, difference{rotation.w + b, c - a};
    Vector<T, 3> angles;
    angles[about.second] =
        sign * std::atan2(2 * (rotation.w * b - a * c), length(sum) * length(difference));
    constexpr T pole = 16 * std::numeric_limits<T>::epsilon();
    if (length(sum) < pole) sum = difference;
    if (length(difference) < pole) difference = sum;
    const auto angle_of_product = [](const Vector<T, 2>& p, const Vector<T, 2>& q) {
        return std::atan2(p.x * q.y + p.y * q.x, p.x * q.x - p.y * q.y);
    };
    angles[about.first] = angle_of_product(sum, {difference.x, -difference.y});
    angles[about.third] = angle_of_product(sum, difference);
    return {radians(angles.x), radians(angles.y), radians(angles.z)};
}

}  // namespace vergence
