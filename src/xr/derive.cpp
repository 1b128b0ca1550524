#include "xr/derive.hpp"

#include <algorithm>

namespace vergence {
namespace {

template <class Space>
void follow(Tracked<Space>& pose, const Tracked<Space>& reading, bool is_allowed) {
    if (!is_allowed || !take_if_usable(pose, reading)) pose = {{pose.position, pose.rotation}};
}

// A pose that is being held must stay where it is in the room when the stage moves.
template <class Space>
void carry(Tracked<Space>& pose, const Pose<Stage, Stage>& old_to_new) {
    static_cast<Pose<Space, Stage>&>(pose) = pose * old_to_new;
}

void carry_poses(Frame& frame, const Pose<Stage, Stage>& old_to_new) {
    carry(frame.head, old_to_new);
    carry(frame.gaze, old_to_new);
    for (Tracker& tracker : frame.trackers) carry(tracker.pose, old_to_new);
    for (const Hand hand : both_hands) {
        carry(frame.hands[hand].grip, old_to_new);
        carry(frame.hands[hand].aim, old_to_new);
        for (ActionPose& pose : frame.poses) carry(pose.hands[hand], old_to_new);
    }
}

void follow_trackers(std::vector<Tracker>& trackers, const std::vector<Tracker>& readings,
                     bool is_allowed) {
    for (Tracker& tracker : trackers) follow(tracker.pose, {}, false);
    if (!is_allowed) return;
    for (const Tracker& reading : readings) {
        Tracked<Model> pose;
        if (!take_if_usable(pose, reading.pose)) continue;
        auto place = std::ranges::lower_bound(trackers, reading.role, {}, &Tracker::role);
        if (place == trackers.end() || place->role != reading.role) {
            place = trackers.insert(place, {reading.role});
        }
        place->pose = pose;
    }
}

bool is_usable(const HandSkeleton& skeleton) {
    return std::ranges::all_of(skeleton.joints, [](const JointState& joint) {
        return vergence::is_usable(joint) && scalar::is_finite(joint.radius);
    });
}

void advance(ActionState<Vec2>& state, const ActionState<Vec2>& reading,
             const DeclaredAction& action, bool is_first) {
    constexpr float release_share = 0.8F;
    const float threshold = action.threshold > 0 ? action.threshold : 0.5F;
    const ActionState<Vec2> before = state;

    state.active = reading.active;
    state.value = reading.active ? reading.value : Vec2{};
    state.down = length(state.value) >= threshold * (before.down ? release_share : 1);
    if (action.type == ActionType::button) state.value = {state.down ? 1.0F : 0.0F, 0};
    state.delta = state.value - before.value;
    state.changed = state.value != before.value;
    state.pressed = state.down && !before.down && (before.active || is_first);
    state.released = before.down && !state.down;
}

}  // namespace

bool is_usable(const PerView<View>& views) {
    return !views.empty() && std::ranges::all_of(views, [](const View& view) {
        const Tangents& edges = view.tangents;
        return is_usable(view.eye_to_head) && edges.width() > 0 && edges.height() > 0 &&
               scalar::is_finite(edges.width() + edges.height());
    });
}

void derive_poses(Frame& frame, const Frame& reading) {
    for (const Event& event : reading.events) {
        if (event.type == EventType::recentered) carry_poses(frame, inverse(event.new_to_old));
    }
    const bool has_focus = reading.state == SessionState::focused;
    follow(frame.head, reading.head, reading.is_shown());
    if (is_usable(reading.views)) frame.views = reading.views;
    follow(frame.gaze, reading.gaze, has_focus);
    follow_trackers(frame.trackers, reading.trackers, has_focus);
    for (const Hand hand : both_hands) {
        follow(frame.hands[hand].grip, reading.hands[hand].grip, has_focus);
        follow(frame.hands[hand].aim, reading.hands[hand].aim, has_focus);
        for (std::size_t i = 0; i < frame.poses.size(); ++i) {
            follow(frame.poses[i].hands[hand], reading.poses[i].hands[hand], has_focus);
        }
        const auto& skeleton = reading.skeletons[hand];
        frame.skeletons[hand] =
            has_focus && skeleton && is_usable(*skeleton) ? skeleton : std::nullopt;
    }
}

void derive_actions(Frame& frame, const Frame& reading, const Actions& declared, bool is_first) {
    const bool has_focus = reading.state == SessionState::focused;
    const auto trusted = [&](const ActionState<Vec2>& state) {
        return has_focus && state.active && is_finite(state.value) ? state : ActionState<Vec2>{};
    };
    for (std::size_t i = 0; i < frame.actions.size(); ++i) {
        ActionStates& states = frame.actions[i];
        ActionState<Vec2> strongest = trusted(reading.actions[i].any);
        bool is_pressed_by_user = strongest.active;
        for (const Hand hand : both_hands) {
            const ActionState<Vec2> one = trusted(reading.actions[i].hands[hand]);
            if (one.active && (!strongest.active || length(one.value) > length(strongest.value))) {
                strongest = one;
            }
            advance(states.hands[hand], one, declared.all()[i], is_first);
            is_pressed_by_user = is_pressed_by_user || states.hands[hand].pressed;
        }
        advance(states.any, strongest, declared.all()[i], is_first);
        // One hand coming back with its button held is no press, even if the other stayed active.
        states.any.pressed = states.any.pressed && is_pressed_by_user;
    }
}

}  // namespace vergence
