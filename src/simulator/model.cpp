#include "simulator/model.hpp"

#include <utility>

#include <vergence/math/heading.hpp>
#include <vergence/math/motion.hpp>

#include "core/fail.hpp"
#include "simulator/hand_skeleton.hpp"
#include "simulator/step_check.hpp"
#include "xr/derive.hpp"

namespace vergence {
namespace {

void check_headset(const Headset& headset) {
    if (is_usable(headset.views) && headset.views.size() != 3 &&
        headset.hidden_areas.size() <= headset.views.size() && headset.refresh_hz >= 1 &&
        headset.refresh_hz <= 1000 && headset.view_size.width > 0 && headset.view_size.height > 0) {
        return;
    }
    fail(ErrorCode::bad_argument,
         "the headset '{}' needs 1, 2 or 4 finite views, at most one hidden area for each, a view "
         "size, and a refresh rate from 1 to 1000",
         headset.name);
}

Quat level_rotation(const Quat& rotation) {
    return rotation_z(to_heading(rotation).yaw);
}

// By the hips, out of sight of a user who looks ahead.
Pose<Grip, Stage> resting_hand(Hand hand, const Pose<Head, Stage>& head) {
    const Pose<Grip, Head> offset{{hand == Hand::left ? -0.22F : 0.22F, 0.15F, -0.6F}};
    return offset * Pose<Head, Stage>{head.position, level_rotation(head.rotation)};
}

// Velocities are the means over the time since `tracked` was last set.
template <class Space>
void move_to(Tracked<Space>& tracked, const Pose<Space, Stage>& pose, Duration elapsed,
             bool is_tracked) {
    const Tracked<Space> before = std::exchange(tracked, {pose});
    if (!is_tracked) return;
    tracked.tracking = Tracking::tracked;
    if (!before.is_valid()) return;
    tracked.velocity = velocity_between(before, pose, elapsed);
    if (pose.rotation == before.rotation) return;
    tracked.angular_velocity = angular_velocity_between(before, pose, elapsed);
}

template <class Space>
Tracked<Space> seen_in(const Tracked<Space>& pose, const Pose<Stage, Stage>& room_to_space) {
    return {pose * room_to_space, pose.velocity * room_to_space,
            pose.angular_velocity * room_to_space, pose.tracking};
}

void set_eye_distance(Headset& headset, float wanted) {
    if (headset.views.size() < 2) return;
    const float shift = (wanted - eye_distance(headset)) / 2;
    for (std::size_t i = 0; i < headset.views.size(); ++i) {
        headset.views[i].eye_to_head.position.x += i % 2 == 0 ? -shift : shift;
    }
}

}  // namespace

template <class Put>
void HeadsetModel::put_poses(const ScriptStep& step, Put put) {
    if (step.head) put(head_, *step.head);
    if (step.gaze) put(gaze_, *step.gaze);
    for (const Hand hand : both_hands) {
        if (step.hands[hand]) put(hands_[hand], *step.hands[hand]);
    }
    for (const TrackerPose& tracker : step.trackers) put(trackers_[tracker.role], tracker.pose);
}

HeadsetModel::HeadsetModel(Headset headset, Script script, const Pose<Head, Stage>& head)
    : headset_(std::move(headset)), script_(std::move(script)) {
    check_headset(headset_);
    headset_.hidden_areas.resize(headset_.views.size());
    StepCheck check;
    for (const ScriptStep& step : script_) {
        try {
            check.next(step);
        } catch (const Error& error) {
            fail(error.code(), "step {}: {}", &step - script_.data() + 1, error.what());
        }
        put_poses(step, [&](auto& track, const auto& pose) { track.add(step.at, pose); });
    }
    check_step({.head = head}, profile_);
    if (head_.empty()) head_.hold(head);
    if (gaze_.empty()) gaze_.hold({});
}

void HeadsetModel::apply(const ScriptStep& step) {
    std::string_view profile = profile_;
    for (const ScriptStep& earlier : applied_) {
        if (earlier.profile) profile = *earlier.profile;
    }
    check_step(step, profile);
    applied_.push_back(step);
}

void HeadsetModel::set_headset(Headset headset) {
    check_headset(headset);
    headset.hidden_areas.resize(headset.views.size());
    next_headset_ = std::move(headset);
}

void HeadsetModel::advance(std::uint32_t missed) {
    const bool is_first = refresh_ < 0;
    room_.events.clear();
    previous_origins_ = origins_;
    if (next_headset_) {
        worn_since_ = room_.time;
        refresh_ = is_first ? -1 : 0;
        headset_ = *std::exchange(next_headset_, std::nullopt);
        announce(EventType::mask_changed);
    }
    if (connection_ == Connection::crashing) connection_ = Connection::runtime_lost;
    for (const ScriptStep& step : std::exchange(applied_, {})) {
        put_poses(step, [](auto& track, const auto& pose) { track.hold(pose); });
        take_settings(step);
    }
    refreshes_to_miss_ += missed;
    ++refresh_;
    do {
        // The first frame is what the clock is counted from, so it cannot be late.
        if (!is_first) refresh_ += static_cast<std::int64_t>(refreshes_to_miss_);
        refreshes_to_miss_ = 0;
        while (next_step_ < script_.size() && script_[next_step_].at <= time() + time_slack) {
            take_settings(script_[next_step_++]);
        }
    } while (refreshes_to_miss_ > 0);

    locate(time() - std::exchange(room_.time, time()));
    if (is_first || room_.has(EventType::recentered)) {
        place_origins(room_.has(EventType::recentered));
    }
    room_.period = seconds(1 / headset_.refresh_hz);
    room_.views = headset_.views;
    for (const Hand hand : both_hands) room_.profiles[hand] = profile_;
    room_.state = connection_ > Connection::crashing ? SessionState::disconnected
                  : !is_worn_ || has_quit_           ? SessionState::paused
                  : has_focus_                       ? SessionState::focused
                                                     : SessionState::visible;
    room_.should_render = room_.is_shown();
}

void HeadsetModel::take_settings(const ScriptStep& step) {
    for (const InputChange& change : step.input) inputs_.set(change.path, change.value);
    for (const Hand hand : both_hands) {
        if (step.fingers[hand]) fingers_[hand] = step.fingers[hand];
    }
    aim_ = step.aim.value_or(aim_);
    if (step.profile) profile_ = *step.profile;
    offers_controller_models_ = step.controller_models.value_or(offers_controller_models_);
    play_area_ = step.play_area.value_or(play_area_);
    if (step.eye_distance) set_eye_distance(headset_, *step.eye_distance);
    if (step.hidden_share) {
        // Insets have no lens edge in them.
        for (std::size_t i = 0; i < std::min<std::size_t>(headset_.views.size(), 2); ++i) {
            headset_.hidden_areas[i] =
                rounded_hidden_area(headset_.views[i].tangents, *step.hidden_share);
        }
        announce(EventType::mask_changed);
    }
    for (const ScriptEvent event : step.events) take_event(event);
    refreshes_to_miss_ += step.missed_frames;
}

void HeadsetModel::take_event(ScriptEvent event) {
    using enum ScriptEvent;
    switch (event) {
        case headset_off:
        case headset_on:
            is_worn_ = event == headset_on;
            break;
        case focus_lost:
        case focus_gained:
            has_focus_ = event == focus_gained;
            break;
        case tracking_lost:
        case tracking_found:
            is_head_tracked_ = event == tracking_found;
            break;
        case left_lost:
        case left_found:
            is_hand_tracked_.left = event == left_found;
            break;
        case right_lost:
        case right_found:
            is_hand_tracked_.right = event == right_found;
            break;
        case session_lost:
            if (connection_ == Connection::connected) connection_ = Connection::session_lost;
            break;
        case runtime_crash:
            connection_ = connection_ == Connection::connected ? Connection::crashing
                                                               : Connection::runtime_lost;
            break;
        case runtime_lost:
            connection_ = Connection::runtime_lost;
            break;
        case runtime_back:
            connection_ = Connection::connected;
            break;
        case recenter:
            announce(EventType::recentered);
            break;
        case quit:
            has_quit_ = true;
            announce(EventType::quit);
            break;
    }
}

void HeadsetModel::announce(EventType type) {
    if (!room_.has(type)) room_.events.push_back({type});
}

void HeadsetModel::place_origins(bool moves_stage) {
    const Point<Stage> head = room_.head.position;
    const Quat facing = level_rotation(room_.head.rotation);
    const Pose<Stage, Stage> floor{{head.x, head.y, 0}, facing};
    origins_ = {moves_stage ? floor : origins_[0], floor, {head, facing}};
}

void HeadsetModel::locate(Duration elapsed) {
    const Pose<Head, Stage> head = head_.at(time());
    move_to(room_.head, head, elapsed, is_head_tracked_);
    move_to(room_.gaze, gaze_.at(time()) * head, elapsed, is_head_tracked_);
    for (const Hand hand : both_hands) {
        const auto grip = hands_[hand].empty() ? resting_hand(hand, head) : hands_[hand].at(time());
        move_to(room_.hands[hand].grip, grip, elapsed, is_hand_tracked_[hand]);
        move_to(room_.hands[hand].aim, aim_ * grip, elapsed, is_hand_tracked_[hand]);
        room_.skeletons[hand].reset();
        if (fingers_[hand] && is_hand_tracked_[hand]) {
            room_.skeletons[hand] = posed_skeleton(hand, grip, *fingers_[hand]);
        }
    }
    room_.trackers.resize(trackers_.size());
    auto tracker = room_.trackers.begin();
    for (const auto& [role, track] : trackers_) {
        if (tracker->role != role) *tracker = {role};
        move_to(tracker->pose, track.at(time()), elapsed, true);
        ++tracker;
    }
}

void HeadsetModel::read(Frame& reading, ReferenceSpace space) const {
    auto actions = std::move(reading.actions);
    auto poses = std::move(reading.poses);
    reading = room_;
    reading.actions = std::move(actions);
    reading.poses = std::move(poses);

    const Pose<Stage, Stage> room_to_space = inverse(origin(space));
    const auto convert = [&](auto& pose) { pose = seen_in(pose, room_to_space); };
    convert(reading.head);
    convert(reading.gaze);
    for (Tracker& tracker : reading.trackers) convert(tracker.pose);
    for (const Hand hand : both_hands) {
        convert(reading.hands[hand].grip);
        convert(reading.hands[hand].aim);
        if (!reading.skeletons[hand]) continue;
        for (JointState& joint : reading.skeletons[hand]->joints) {
            joint = {joint * room_to_space, joint.radius};
        }
    }
    for (Event& event : reading.events) {
        if (event.type == EventType::recentered) event.new_to_old = new_to_old(space);
    }
}

Pose<Stage, Stage> HeadsetModel::origin(ReferenceSpace space) const {
    return origins_[static_cast<std::size_t>(space)];
}

Pose<Stage, Stage> HeadsetModel::new_to_old(ReferenceSpace space) const {
    return origin(space) * inverse(previous_origins_[static_cast<std::size_t>(space)]);
}

std::optional<Vec2> HeadsetModel::play_area() const {
    if (play_area_.x == 0 || play_area_.y == 0) return std::nullopt;
    return play_area_;
}

void HeadsetModel::log_haptic(Hand hand, Duration duration, float frequency, float amplitude) {
    constexpr std::size_t kept = 10'000;
    if (haptics_.size() == 2 * kept) haptics_.erase(haptics_.begin(), haptics_.begin() + kept);
    haptics_.push_back({room_.time, hand, duration, frequency, amplitude});
}

}  // namespace vergence
