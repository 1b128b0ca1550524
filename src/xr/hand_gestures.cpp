#include "xr/hand_gestures.hpp"

#include <algorithm>
#include <utility>

#include <vergence/math/heading.hpp>
#include <vergence/math/motion.hpp>
#include <vergence/xr/bare_hands.hpp>

#include "xr/profiles.hpp"
#include "xr/raw_inputs.hpp"

namespace vergence {
namespace {

// Runtimes that track hands report this profile for them, with a pinch as its one button.
constexpr std::string_view stand_in_profile = "/interaction_profiles/khr/simple_controller";

float share_between(float value, float none, float full) {
    return std::clamp((value - none) / (full - none), 0.0F, 1.0F);
}

// 1 for a straight finger, and about 0.3 for one in a fist, whatever the size of the hand.
float straightness(const HandSkeleton& skeleton, HandJoint tip) {
    const JointState* joints = &skeleton[tip] - 4;
    float bones = 0;
    for (int i = 0; i < 4; ++i) bones += distance(joints[i].position, joints[i + 1].position);
    return bones > 0 ? distance(joints[0].position, joints[4].position) / bones : 1;
}

// The straightest finger decides, so that a hand that points does not also grab.
float grasp_of(const HandSkeleton& skeleton) {
    using enum HandJoint;
    float straightest = 0;
    for (const HandJoint tip : {index_tip, middle_tip, ring_tip, little_tip}) {
        straightest = std::max(straightest, straightness(skeleton, tip));
    }
    return share_between(straightest, 0.8F, 0.44F);
}

// Tracked fingertips tremble by millimetres, so a pinch that has closed gets some slack.
float pinch_of(const HandSkeleton& skeleton, bool is_closed) {
    const float apart =
        distance(skeleton[HandJoint::thumb_tip].position, skeleton[HandJoint::index_tip].position);
    return share_between(apart - (is_closed ? 0.008F : 0), 0.026F, 0.01F);
}

// As OpenXR defines it: inside the fist, with +Y towards the thumb.
Pose<Grip, Stage> grip_of(const HandSkeleton& skeleton, float side) {
    const Pose<Model, Stage>& wrist = skeleton[HandJoint::wrist];
    return Pose<Grip, Model>{{0, 0.066F, -0.037F},
                             rotation_z(90_deg * side) * rotation_y(-90_deg * side)} *
           wrist;
}

// From under the shoulder through the index knuckle, neither of which moves in a pinch.
Pose<Aim, Stage> aim_of(const HandSkeleton& skeleton, float side, const Pose<Head, Stage>& head) {
    const Pose<Head, Stage> body{head.position, rotation_z(to_heading(head.rotation).yaw)};
    const Point<Stage> knuckle = skeleton[HandJoint::index_proximal].position;
    const Direction<Stage> ray = knuckle - Point<Head>{0.2F * side, -0.05F, -0.28F} * body;
    return {knuckle, to_quaternion(Heading{radians(std::atan2(-ray.x, ray.y)),
                                           radians(std::atan2(ray.z, std::hypot(ray.x, ray.y)))})};
}

template <class Space>
void infer_if_lost(Tracked<Space>& reading, const Pose<Space, Stage>& pose,
                   const Pose<Space, Stage>& before, Duration elapsed) {
    if (reading.is_valid()) return;
    reading = {pose, velocity_between(before, pose, elapsed),
               angular_velocity_between(before, pose, elapsed), Tracking::tracked};
}

}  // namespace

void read_hand_gestures(Frame& reading, const Frame& frame, const Actions& declared,
                        const std::vector<bool>& active_sets) {
    for (const Hand hand : both_hands) {
        auto& [grip, aim] = reading.hands[hand];
        const bool holds_controller = grip.is_valid() && !reading.profiles[hand].empty() &&
                                      reading.profiles[hand] != stand_in_profile;
        if (!reading.skeletons[hand] || holds_controller) continue;

        const HandSkeleton& skeleton = *reading.skeletons[hand];
        const float side = hand == Hand::right ? 1 : -1;
        const bool continues = is_bare(frame, hand) && !reading.has(EventType::recentered);
        const Duration elapsed = continues ? frame.delta : Duration{};
        const Tracked<Head>& head = reading.head.is_valid() ? reading.head : frame.head;
        infer_if_lost(grip, grip_of(skeleton, side), frame.hands[hand].grip, elapsed);
        infer_if_lost(aim, aim_of(skeleton, side, head), frame.hands[hand].aim, elapsed);

        // In a fist the thumb lies on the index finger, and means nothing by it.
        const float grasp = grasp_of(skeleton);
        const bool was_pinching = frame.input(actions::select, hand).down;
        RawInputs inputs;
        inputs.set(user_path(hand) + "/input/squeeze", {grasp});
        inputs.set(user_path(hand) + "/input/trigger",
                   {grasp < 0.5F ? pinch_of(skeleton, was_pinching) : 0});
        PerHand<std::string> profiles = std::exchange(reading.profiles, {});
        reading.profiles[hand] = touch_profile;
        BoundInputs().apply(declared, active_sets, inputs, reading);
        reading.profiles = std::move(profiles);
        reading.profiles[hand] = bare_hand_profile;
    }
}

}  // namespace vergence
