// Yaw, pitch and roll in house axes, as people say them.
#pragma once

#include <vergence/math/euler.hpp>

namespace vergence {

/// Zero looks along +Y. Roll applies first, then pitch, then yaw.
struct Heading {
    Angle yaw{};    ///< Positive turns left.
    Angle pitch{};  ///< Positive looks up.
    Angle roll{};   ///< Positive tips the right ear down.
};

constexpr Quat to_quaternion(const Heading& heading) noexcept {
    return rotation_z(heading.yaw) * rotation_x(heading.pitch) * rotation_y(heading.roll);
}

/// Looking straight up or down, where yaw and roll are one, the roll is zero.
inline Heading to_heading(const Quat& rotation) noexcept {
    const auto [x, y, z] = to_euler(rotation, EulerOrder::yxz);
    return {.yaw = z, .pitch = x, .roll = y};
}

}  // namespace vergence
