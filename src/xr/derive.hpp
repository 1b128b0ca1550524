// From a backend's readings to what an application sees.
#pragma once

#include <vergence/xr/actions.hpp>
#include <vergence/xr/frame.hpp>

namespace vergence {

/// Finite, with a rotation that is one.
template <class From, class To>
bool is_usable(const Pose<From, To>& pose) {
    const Vec4 rotation{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    return is_finite(pose.position.xyz()) && scalar::abs(dot(rotation, rotation) - 1) < 0.1F;
}

bool is_usable(const PerView<View>& views);

/// Takes the reading if it can be trusted. Returns whether it did.
template <class Space>
bool take_if_usable(Tracked<Space>& pose, const Tracked<Space>& reading) {
    if (!reading.is_valid() || !is_usable(reading)) return false;
    pose = reading;
    if (!is_finite(pose.velocity.xyz())) pose.velocity = {};
    if (!is_finite(pose.angular_velocity.xyz())) pose.angular_velocity = {};
    return true;
}

/// These bring a part of `frame`, which holds the previous turn's, up to date with `reading`.
void derive_poses(Frame& frame, const Frame& reading);
/// With `is_first`, what is held counts as pressed now.
void derive_actions(Frame& frame, const Frame& reading, const Actions& declared, bool is_first);

}  // namespace vergence
