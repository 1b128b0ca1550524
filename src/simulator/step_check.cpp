#include "simulator/step_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/fail.hpp"
#include "xr/derive.hpp"

namespace vergence {
namespace {

void check_range(float value, float low, float high, std::string_view what) {
    if (value >= low && value <= high) return;
    fail(ErrorCode::bad_argument, "{} takes {} to {}, not {}", what, low, high, value);
}

template <class From, class To>
void check_pose(const std::optional<Pose<From, To>>& pose, std::string_view what) {
    if (!pose || is_usable(*pose)) return;
    fail(ErrorCode::bad_argument, "the pose of the {} is not finite and rigid", what);
}

const ControllerProfile& known_profile(std::string_view path) {
    if (const ControllerProfile* profile = find_profile(path)) return *profile;
    std::vector<std::string_view> known;
    for (const ControllerProfile& profile : controller_profiles()) known.push_back(profile.path);
    fail(ErrorCode::bad_argument, "unknown profile '{:.200}'; the profiles are {}", path,
         fmt::join(known, ", "));
}

void check_input(const InputChange& change, const ControllerProfile& profile) {
    const auto input = parse_input_path(change.path);
    if (!input || !input->hand() || input->is_output || input->is_pose()) {
        fail(ErrorCode::bad_argument,
             "'{:.200}' is not a button or axis: those look like /user/hand/right/input/trigger",
             change.path);
    }
    // Any trigger or button can be given as a click or as a value, whichever it reports.
    const bool is_press = input->component == "click" || input->component == "value";
    if (!profile.has(is_press && !input->is_two_dimensional() ? input->source : change.path)) {
        fail(ErrorCode::bad_argument, "the controller has no '{}'; that hand of {} has {} {}",
             change.path, profile.path, profile.both,
             input->hand() == Hand::left ? profile.left : profile.right);
    }
    const bool is_axis = input->is_two_dimensional() && input->component.size() <= 1;
    check_range(change.value.x, is_axis ? -1 : 0, 1, change.path);
    if (is_axis && input->component.empty()) {
        check_range(change.value.y, -1, 1, change.path);
    } else if (change.value.y != 0) {
        fail(ErrorCode::bad_argument, "{} takes one number, not two", change.path);
    }
}

}  // namespace

void check_step(const ScriptStep& step, std::string_view profile) {
    check_pose(step.head, "head");
    check_pose(step.gaze, "gaze");
    check_pose(step.aim, "aim");
    for (const Hand hand : both_hands) {
        check_pose(step.hands[hand], "hand");
        for (const float curl : step.fingers[hand].value_or(FingerCurls{})) {
            check_range(curl, 0, 1, "a finger");
        }
    }
    for (const TrackerPose& tracker : step.trackers) {
        if (std::ranges::count(tracker_roles, std::string_view(tracker.role)) == 0) {
            fail(ErrorCode::bad_argument, "unknown tracker '{:.80}'; the roles are {}",
                 tracker.role, fmt::join(tracker_roles, ", "));
        }
        check_pose(std::optional(tracker.pose), "tracker");
    }
    const ControllerProfile& controller = known_profile(step.profile ? *step.profile : profile);
    for (const InputChange& change : step.input) check_input(change, controller);
    if (step.eye_distance) check_range(*step.eye_distance, 0.01F, 0.2F, "the eye distance");
    if (step.hidden_share) check_range(*step.hidden_share, 0, 0.9F, "the hidden share");
    if (step.play_area) {
        check_range(step.play_area->x, 0, 1000, "the play area's width");
        check_range(step.play_area->y, 0, 1000, "the play area's depth");
    }
}

void StepCheck::next(const ScriptStep& step) {
    if (!(step.at >= time_)) {
        fail(ErrorCode::bad_argument, "it is at {} s, which is before {} s; put the steps in order",
             step.at.seconds(), time_.seconds());
    }
    check_step(step, profile_);
    time_ = step.at;
    if (step.profile) profile_ = *step.profile;
}

}  // namespace vergence
