#include <vergence/rig/sticks.hpp>

#include <algorithm>

namespace vergence {
namespace {

// The twist about Z that is left when the tilt is taken out by the shortest way. Unlike the yaw of
// the forward axis, it does not swing round as that axis passes the vertical.
Quat twist_about_up(const Quat& facing) {
    return normalize(Quat{0, 0, facing.z, facing.w});
}

// Roll leaves the forward axis alone, so that axis is the better guide until it nears the vertical.
Quat level_facing(const Quat& facing) {
    const Vec3 forward = rotate(forward_in<World>.xyz(), facing);
    const bool is_upright = rotate(up_in<World>.xyz(), facing).z > 0;
    const float trust = is_upright ? std::clamp((0.98F - std::abs(forward.z)) * 10, 0.0F, 1.0F) : 0;
    return slerp(twist_about_up(facing), rotation_z(to_heading(facing).yaw), trust);
}

}  // namespace

Vec2 apply_dead_zone(const Vec2& stick, const DeadZone& zone) {
    const float strength = length(stick);
    if (!(strength > zone.inner)) return {};
    if (strength >= zone.outer) return stick / strength;
    return stick * ((strength - zone.inner) / (zone.outer - zone.inner) / strength);
}

Direction<World> level_move(const Vec2& stick, const Quat& facing) {
    return Direction<World>(rotate(extend(stick, 0), level_facing(facing)));
}

Direction<World> free_move(const Vec2& stick, const Quat& facing) {
    return level_move({stick.x, 0}, facing) + Direction<World>(rotate(Vec3{0, stick.y, 0}, facing));
}

Direction<World> WorldDrag::update(bool holding, const Point<World>& hand) {
    if (!holding) {
        anchor_.reset();
        return {};
    }
    if (!anchor_) anchor_ = hand;
    return *anchor_ - hand;
}

PadState DirectionPad::update(const Vec2& position, bool engaged) {
    const Vec2 used{settings_.layout == PadLayout::up_down ? 0 : position.x,
                    settings_.layout == PadLayout::left_right ? 0 : position.y};
    const float reach = engaged ? length(used) : 0;
    PadState state;
    // A quick flick can cross the centre between two frames.
    const bool has_crossed = dot(used, last_) < 0;
    last_ = used;
    if (down_ != PadButton::none && (!engaged || reach < settings_.release || has_crossed)) {
        state.released = down_;
        down_ = PadButton::none;
    }
    if (down_ == PadButton::none && reach > settings_.press) {
        const PadButton sideways = used.x > 0 ? PadButton::right : PadButton::left;
        const PadButton lengthways = used.y > 0 ? PadButton::up : PadButton::down;
        state.pressed = down_ = std::abs(used.x) > std::abs(used.y) ? sideways : lengthways;
    }
    state.down = down_;
    return state;
}

}  // namespace vergence
