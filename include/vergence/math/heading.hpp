// Yaw, pitch and roll in house axes, as people say them.
#pragma once

#include <vergence/math/quaternion.hpp>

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
    const Mat3 m = to_matrix(rotation);
    const float level = std::hypot(m(1, 0), m(1, 1));
    const Angle pitch = radians(std::atan2(m(1, 2), level));
    if (level < 1e-4F) return {radians(std::atan2(m(0, 1), m(0, 0))), pitch, {}};
    return {radians(std::atan2(-m(1, 0), m(1, 1))), pitch, radians(std::atan2(-m(0, 2), m(2, 2)))};
}

}  // namespace vergence
