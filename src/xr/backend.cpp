#include <vergence/xr/backend.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.hpp"
#include "xr/derive.hpp"
#include "xr/hand_gestures.hpp"

namespace vergence {
namespace {

// Keeps the lists' memory, so that a turn allocates nothing.
void blank(Frame& reading) {
    Frame fresh{.trackers = std::move(reading.trackers),
                .actions = std::move(reading.actions),
                .poses = std::move(reading.poses),
                .events = std::move(reading.events)};
    fresh.profiles = std::move(reading.profiles);
    for (const Hand hand : both_hands) fresh.profiles[hand].clear();
    fresh.trackers.clear();
    fresh.events.clear();
    std::ranges::fill(fresh.actions, ActionStates{});
    for (ActionPose& pose : fresh.poses) pose.hands = {};
    reading = std::move(fresh);
}

void advance_time(Frame& frame, const Frame& reading, Duration first_time) {
    const Duration time = std::max(frame.time, reading.time - first_time);
    frame.delta = time - frame.time;
    frame.time = time;
    if (reading.period > Duration{}) frame.period = reading.period;
    frame.missed = 0;
    if (frame.is_shown() && reading.is_shown() && frame.period > Duration{}) {
        const double refreshes = std::clamp(std::round(frame.delta / frame.period), 1.0, 1e9);
        frame.missed = static_cast<std::uint32_t>(refreshes) - 1;
    }
}

void add_state_events(Frame& frame, const Frame& reading, bool has_started) {
    using enum SessionState;
    const auto add_if = [&](bool happened, EventType type) {
        if (happened) frame.events.push_back({type});
    };
    add_if(frame.state == focused && reading.state != focused, EventType::focus_lost);
    add_if(frame.is_shown() && reading.state == paused, EventType::paused);
    add_if(frame.state != disconnected && reading.state == disconnected, EventType::runtime_lost);
    add_if(!frame.is_shown() && reading.is_shown(),
           has_started ? EventType::resumed : EventType::started);
    add_if(frame.state != focused && reading.state == focused, EventType::focus_gained);
}

void add_hand_events(Frame& frame, const Frame& reading, PerHand<bool>& has_controller) {
    for (const Hand hand : both_hands) {
        const bool is_there = frame.hands[hand].grip.is_valid();
        if (is_there != std::exchange(has_controller[hand], is_there)) {
            frame.events.push_back(
                {is_there ? EventType::controller_found : EventType::controller_lost, hand});
        }
        const std::string& profile = reading.profiles[hand];
        if (!profile.empty() && profile != frame.profiles[hand]) {
            frame.profiles[hand] = profile;
            frame.events.push_back({EventType::profile_changed, hand});
        }
    }
}

void check_submission(const Submission& submission, std::size_t view_count) {
    if (submission.views.size() != view_count) {
        fail(ErrorCode::bad_argument, "the submission has {} views, but the frame has {}",
             submission.views.size(), view_count);
    }
    if (!is_usable(submission.head) || !is_usable(submission.views)) {
        fail(ErrorCode::bad_argument, "the submission's head or views are not finite and rigid");
    }
    if (!(submission.near_distance > 0 && submission.far_distance > submission.near_distance)) {
        fail(ErrorCode::bad_argument,
             "the submission's depth range, {} to {}, must rise from above 0",
             submission.near_distance, submission.far_distance);
    }
    for (const Layer& layer : submission.layers) {
        const Image* image = layer.image.get();
        if (image == nullptr || image->pixels.empty() ||
            image->pixels.size() != std::size_t{image->width} * image->height) {
            fail(ErrorCode::bad_argument, "a layer has no picture");
        }
        if (!is_usable(layer.pose) || !is_finite(extend(layer.size, layer.radius)) ||
            layer.size.x <= 0 || layer.size.y <= 0 || layer.radius < 0) {
            fail(ErrorCode::bad_argument, "a layer needs a finite pose, and a size above 0");
        }
        if (layer.radius > 0 && layer.size.x >= 2 * pi<float> * layer.radius) {
            fail(ErrorCode::bad_argument, "a layer {} m wide does not fit round a radius of {} m",
                 layer.size.x, layer.radius);
        }
    }
}

}  // namespace

Backend::Backend(RuntimeOptions options) : options_(std::move(options)) {
    const Actions& declared = options_.actions;
    for (const std::string& problem : declared.problems()) options_.log.warning(problem);
    for (const ActionSetDescription& set : declared.sets()) active_sets_.push_back(set.active);
    frame_.actions.resize(declared.all().size());
    for (std::uint32_t i = actions::vibration.index + 1; i < declared.all().size(); ++i) {
        if (declared.all()[i].type == ActionType::pose) frame_.poses.push_back({{i}});
    }
    reading_ = frame_;
    next_active_sets_ = active_sets_;
}

const Frame& Backend::wait_frame() {
    turn_ = Turn::over;
    active_sets_ = next_active_sets_;
    blank(reading_);
    read_frame(reading_);
    for (Event& event : reading_.events) {
        if (!is_usable(event.new_to_old)) event.new_to_old = {};
    }
    for (ActionPose& pose : reading_.poses) {
        if (!active_sets_[actions().all()[pose.action.index].set.index]) pose.hands = {};
    }
    const bool has_focus = reading_.state == SessionState::focused;
    if (!first_time_) first_time_ = reading_.time;

    frame_.events.clear();
    add_state_events(frame_, reading_, has_started_);
    advance_time(frame_, reading_, *first_time_);
    read_hand_gestures(reading_, frame_, actions(), active_sets_);
    derive_poses(frame_, reading_);
    derive_actions(frame_, reading_, actions(), !has_had_focus_);
    if (has_focus) add_hand_events(frame_, reading_, has_controller_);
    frame_.events.insert(frame_.events.end(), reading_.events.begin(), reading_.events.end());
    frame_.state = reading_.state;
    frame_.should_render = reading_.should_render && frame_.is_shown() && !frame_.views.empty();

    has_started_ = has_started_ || frame_.is_shown();
    has_had_focus_ = has_had_focus_ || has_focus;
    if (frame_.should_render) turn_ = Turn::waited;
    return frame_;
}

const ViewTargets* Backend::acquire_targets(TargetLayout layout, PixelSize view_size) {
    if (turn_ != Turn::waited) {
        fail(
            ErrorCode::out_of_order,
            "call acquire_targets once after wait_frame, and only if the frame should be rendered");
    }
    if (view_size.width == 0 || view_size.height == 0) {
        fail(ErrorCode::bad_argument, "a view cannot be {} by {} pixels", view_size.width,
             view_size.height);
    }
    const ViewTargets* targets =
        acquire({layout, view_size, static_cast<std::uint32_t>(frame_.views.size())});
    turn_ = targets != nullptr ? Turn::acquired : Turn::lost;
    return targets;
}

void Backend::locate_late(Tracked<Head>& head, PerHand<HandState>& hands) {
    if (turn_ == Turn::over) {
        fail(ErrorCode::out_of_order,
             "call locate_late between wait_frame and submit, in a frame that should be rendered");
    }
    Tracked<Head> late_head;
    PerHand<HandState> late_hands;
    if (turn_ != Turn::lost) read_late(late_head, late_hands);

    // What the frame calls lost stays lost, so that the picture agrees with the frame's events.
    const auto refresh = [](auto& pose, const auto& early, const auto& late) {
        pose = early;
        if (early.is_valid()) take_if_usable(pose, late);
    };
    refresh(head, frame_.head, late_head);
    for (const Hand hand : both_hands) {
        refresh(hands[hand].grip, frame_.hands[hand].grip, late_hands[hand].grip);
        refresh(hands[hand].aim, frame_.hands[hand].aim, late_hands[hand].aim);
    }
}

void Backend::submit(const Submission& submission) {
    if (turn_ != Turn::acquired && turn_ != Turn::lost) {
        fail(ErrorCode::out_of_order, "call submit once, after acquire_targets");
    }
    check_submission(submission, frame_.views.size());
    if (std::exchange(turn_, Turn::over) == Turn::acquired) present(submission);
}

void Backend::set_active(ActionSet set, bool active) {
    if (set.index >= active_sets_.size()) {
        fail(ErrorCode::bad_argument, "that action set was not in the runtime's options");
    }
    next_active_sets_[set.index] = active;
}

void Backend::vibrate(Hand hand, const Vibration& vibration) {
    const auto declared = actions().all();
    const std::uint32_t index = vibration.action.index;
    if (index >= declared.size() || declared[index].type != ActionType::haptic) {
        fail(ErrorCode::bad_argument, "that haptic action was not in the runtime's options");
    }
    for (const double number :
         {vibration.duration.count(), double{vibration.frequency}, double{vibration.amplitude}}) {
        if (!std::isfinite(number) || number < 0) {
            fail(ErrorCode::bad_argument,
                 "a vibration's duration, frequency and amplitude must be 0 or more, not {}",
                 number);
        }
    }
    const bool is_on =
        vibration.action == actions::vibration || active_sets_[declared[index].set.index];
    if (frame_.state != SessionState::focused || !is_on) return;
    Vibration limited = vibration;
    limited.amplitude = std::min(limited.amplitude, 1.0F);
    limited.duration =
        std::min<std::chrono::duration<double>>(limited.duration, std::chrono::hours(24));
    pulse(hand, limited);
}

}  // namespace vergence
