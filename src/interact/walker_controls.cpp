// What the user's sticks and hands ask of the walker.
#include <algorithm>

#include "interact/walker_state.hpp"

namespace vergence {
namespace {

// A thumb that means "straight on" is rarely nearer than this to it.
constexpr Angle straight_on = 25_deg;
constexpr float climbing_reach = 0.1F;

}  // namespace

void Walker::State::read_teleport(const Frame& frame) {
    const std::optional<Hand> hand = settings.controls.teleport_hand;
    const auto stick = hand ? frame.input(settings.controls.stick, hand) : ActionState<Vec2>{};
    const PadState pushed = teleport_pad.update(stick.value);
    const bool may_aim = stick.active && frame.hands[*hand].aim.is_valid() && !blink_time &&
                         (collides() || mode == WalkerState::flying);
    if (may_aim && pushed.pressed == PadButton::up) {
        is_aiming = true;
        aimed_turn = {};
    }
    if (!is_aiming) return;
    if (!may_aim || length(stick.value) < PadSettings{}.release) {
        // The jump goes to what was last shown: letting go of a stick jogs the hand.
        if (may_aim && aim.is_valid) blink_time = Duration{} - frame.delta;
        is_aiming = false;
        marker.hide();
        return;
    }

    // On its way back to the centre, a stick's angle means nothing.
    if (length(stick.value) > PadSettings{}.press) {
        aimed_turn = radians(std::atan2(-stick.value.x, stick.value.y));
        if (aimed_turn > -straight_on && aimed_turn < straight_on) aimed_turn = {};
    }
    aim.yaw = to_heading(rig.head().rotation).yaw + aimed_turn;
    trace_teleport(rig.aim(*hand).ray(), colliders, body, settings.teleport, scale(), aim);
    marker.show(aim, settings.teleport, scale());
    colliders.ignore(marker.root());
}

float Walker::State::advance_blink(Duration elapsed) {
    if (!blink_time) return 0;
    const Duration closing = settings.teleport.blink * (1.0 / 3);
    const bool was_closing = *blink_time < closing;
    *blink_time += elapsed;
    if (*blink_time < closing) return static_cast<float>(*blink_time / closing);
    if (was_closing) {
        if (collides() || mode == WalkerState::flying) {
            rig.turn(aimed_turn, Transition::jump);
            teleport(*aim.target, {});
            fit_body();
        }
        return closing > Duration{} ? 1 : 0;
    }
    if (*blink_time < settings.teleport.blink) {
        return static_cast<float>((settings.teleport.blink - *blink_time) / (closing * 2));
    }
    blink_time.reset();
    return 0;
}

Angle Walker::State::read_turn(const Frame& frame, float elapsed) {
    const WalkerControls& controls = settings.controls;
    const Vec2 stick = frame.input(controls.stick, controls.turn_hand).value;
    const PadState pushed = pad.update(stick);
    const bool shares_stick = controls.teleport_hand == controls.turn_hand;
    if (mode == WalkerState::locked || mode == WalkerState::climbing ||
        (shares_stick && (is_aiming || pushed.down == PadButton::up))) {
        return {};
    }
    if (controls.turning == Turning::snap) {
        if (pushed.pressed == PadButton::left) rig.turn(settings.snap_angle, Transition::jump);
        if (pushed.pressed == PadButton::right) rig.turn(-settings.snap_angle, Transition::jump);
    }
    if (controls.turning != Turning::smooth) return {};
    if (shares_stick && stick.y > std::abs(stick.x)) return {};  // On its way to a teleport.
    const float sideways = apply_dead_zone({stick.x, 0}, controls.dead_zone).x;
    const Angle angle = settings.turn_per_second * (-sideways * elapsed);
    if (sideways != 0) rig.turn(angle);
    return angle;
}

Direction<World> Walker::State::read_velocity(const Frame& frame, Angle turned) const {
    const WalkerControls& controls = settings.controls;
    const Vec2 stick =
        apply_dead_zone(frame.input(controls.stick, controls.move_hand).value, controls.dead_zone);
    if (controls.steering == Steering::none || stick == Vec2{}) return {};
    const Quat now = controls.steering == Steering::hand ? rig.aim(controls.move_hand).rotation
                                                         : rig.head().rotation;
    // The facing half way through the frame's turn gives the same curve at any frame rate.
    const Quat facing = rotation_z(turned / -2) * now;
    return (mode == WalkerState::flying ? free_move(stick, facing) : level_move(stick, facing)) *
           (settings.speed * scale());
}

void Walker::State::read_climb(const Frame& frame) {
    if (!collides() && mode != WalkerState::climbing) return;
    for (const Hand hand : both_hands) {
        if (!frame.input(settings.controls.climb, hand).pressed) continue;
        const InWorld<Grip> grip = rig.grip(hand);
        const auto hold = colliders.deepest_contact(
            {grip.position, grip.position, climbing_reach * scale()}, true);
        if (!hold || !grip.is_valid()) continue;
        if (mode != WalkerState::climbing) {
            // With its legs drawn up, the body can be pulled over a ledge.
            const float tucked = std::max(body.height() - body.least_height(), 0.0F);
            body.set_height(0, false);
            body.feet.z += tucked;
            view_lag -= tucked;
            body.ground.reset();
            mode = WalkerState::climbing;
        }
        climbing_hand = hand;
        handhold = hold->node;
        held_point = grip.position * inverse(scene.model_to_world(handhold));
    }
    if (mode != WalkerState::climbing) return;

    // Losing the controller or the focus is not letting go.
    const ActionState<float> grab = frame.input(settings.controls.climb, climbing_hand);
    if (!scene.contains(handhold) || (grab.active && !grab.down)) {
        let_go();
    } else if (const InWorld<Grip> grip = rig.grip(climbing_hand); grip.is_valid()) {
        pull(held_point * scene.model_to_world(handhold) - grip.position);
    }
}

}  // namespace vergence
