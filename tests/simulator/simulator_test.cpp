#include <vergence/simulator/simulator.hpp>

#include <thread>

#include <vergence/core/platform.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/window/input.hpp>

#include "support/errors.hpp"

namespace vergence {
namespace {

using namespace std::chrono_literals;

// 90 Hz.
Simulator scripted(const std::string& steps, RuntimeOptions options = {}) {
    return Simulator({.headset = load_headset("vive"),
                      .script = parse_script("{\"steps\": [" + steps + "]}", "a")},
                     std::move(options));
}

const Frame& frame_at(Simulator& simulator, double time) {
    const Frame* frame = &simulator.wait_frame();
    while (frame->time < seconds(time - 1e-6)) frame = &simulator.wait_frame();
    return *frame;
}

template <Kind K, class In>
::testing::AssertionResult is_near(const Spatial<K, In>& value, Vec3 expected) {
    if (length(value.xyz() - expected) < 1e-3F) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << value.x << ' ' << value.y << ' ' << value.z;
}

TEST(Simulator, PosesAreInterpolatedBetweenTheStepsThatNameThem) {
    Simulator simulator = scripted(R"({"at": 0.1, "head": [0, 0, 1, 0, 0, 0]},
        {"at": 0.2, "right": [1, 2, 3]}, {"at": 1.1, "head": [2, 0, 1, 90, 0, 0]})");
    const Frame& frame = simulator.wait_frame();
    EXPECT_EQ(frame.time, seconds(0));
    EXPECT_TRUE(frame.has(EventType::started));
    EXPECT_TRUE(is_near(frame.hands.right.grip.position, {1, 2, 3}));

    frame_at(simulator, 0.6);
    EXPECT_TRUE(is_near(frame.head.position, {1, 0, 1}));
    EXPECT_NEAR(to_heading(frame.head.rotation).yaw.degrees(), 45, 1e-3);
    EXPECT_TRUE(is_near(frame.head.velocity, {2, 0, 0}));
    EXPECT_TRUE(is_near(frame.head.angular_velocity, {0, 0, pi<> / 2}));
    EXPECT_FALSE(simulator.is_finished());
    EXPECT_TRUE(is_near(frame_at(simulator, 1.1).head.position, {2, 0, 1}));
    EXPECT_TRUE(simulator.is_finished());
}

TEST(Simulator, InputsHoldUntilChangedAndGoWithTheirController) {
    Simulator simulator = scripted(R"({"at": 0.1, "input": {"/user/hand/right/input/trigger": 1}},
        {"at": 0.3, "event": "right_lost"}, {"at": 0.4, "event": "right_found"})");
    EXPECT_FALSE(frame_at(simulator, 0.08).input(actions::select).down);
    EXPECT_TRUE(simulator.wait_frame().input(actions::select).pressed);
    EXPECT_TRUE(frame_at(simulator, 0.2).input(actions::select).down);
    const Frame& frame = frame_at(simulator, 0.3);
    EXPECT_TRUE(frame.has(EventType::controller_lost));
    EXPECT_FALSE(frame.input(actions::select).down);
    EXPECT_TRUE(frame_at(simulator, 0.4).input(actions::select).down);
}

TEST(Simulator, RecentringPutsTheStageUnderTheHead) {
    Simulator simulator = scripted(R"({"at": 0, "head": [1, 2, 1.5, 90, -20, 0], "left": [0, 2, 1]},
        {"at": 0.1, "event": "recenter"})");
    const Frame& frame = frame_at(simulator, 0.1);
    ASSERT_EQ(frame.events.size(), 1);
    EXPECT_TRUE(is_near(frame.events[0].new_to_old.position, {1, 2, 0}));
    EXPECT_TRUE(is_near(frame.head.position, {0, 0, 1.5F}));
    EXPECT_TRUE(is_near(frame.head.velocity, {}));
    EXPECT_TRUE(is_near(frame.hands.left.grip.position, {0, 1, 1}));
}

TEST(Simulator, ASeatedSpaceStartsAtTheHead) {
    Simulator simulator({}, {.reference_space = ReferenceSpace::local});
    EXPECT_TRUE(is_near(simulator.wait_frame().head.position, {}));
}

TEST(Simulator, EyeDistanceAndMaskChangeWhileRunning) {
    Simulator simulator = scripted(R"({"at": 0.1, "ipd_mm": 58, "hidden_percent": 30},
        {"at": 0.2, "hidden_percent": 0})");
    const Frame& frame = frame_at(simulator, 0.1);
    EXPECT_NEAR(frame.views[1].eye_to_head.position.x, 0.029, 1e-6);
    EXPECT_TRUE(frame.has(EventType::mask_changed));
    const VisibilityMasks& masks = simulator.info().masks;
    EXPECT_NEAR(hidden_share(masks.hidden[1], frame.views[1].tangents), 0.3, 1e-4);
    EXPECT_NEAR(hidden_share(masks.visible[1], frame.views[1].tangents), 0.7, 1e-4);
    frame_at(simulator, 0.2);
    EXPECT_TRUE(simulator.hidden_areas()[0].empty());
}

TEST(Simulator, ADeclaredAxisAndHapticWorkOnlyWhereTheyAreBound) {
    RuntimeOptions options;
    const Axis2dAction steer = options.actions.add_axis2d(
        {.name = "steer", .bindings = {{"/user/hand/left/input/thumbstick"}}});
    const HapticAction rumble = options.actions.add_haptic(
        {.name = "rumble", .bindings = {{"/user/hand/left/output/haptic"}}});
    Simulator simulator({}, options);
    simulator.set_input("/user/hand/left/input/thumbstick", {0.25F, -0.5F});
    simulator.set_input("/user/hand/right/input/thumbstick", {1, 0});
    EXPECT_EQ(simulator.wait_frame().input(steer).value, (Vec2{0.25F, -0.5F}));
    for (const Hand hand : both_hands) simulator.vibrate(hand, {.action = rumble});
    ASSERT_EQ(simulator.haptics().size(), 1U);
    EXPECT_EQ(simulator.haptics()[0].hand, Hand::left);
}

TEST(Simulator, AnotherHeadsetTakesOverTheClockAndTheUser) {
    Simulator simulator = scripted(R"({"at": 0, "head": [1, 2, 1.5]}, {"at": 9})");
    const Frame& frame = frame_at(simulator, 1);
    EXPECT_TRUE(
        test::fails_with(ErrorCode::bad_argument, "views", [&] { simulator.set_headset({}); }));
    const Headset next = load_headset("quad-view");
    simulator.set_headset(next);
    EXPECT_NE(simulator.info().headset, next.name);
    simulator.wait_frame();
    EXPECT_NEAR(frame.time.seconds(), 1 + 1 / next.refresh_hz, 1e-9);
    EXPECT_EQ(frame.events, std::vector<Event>{{EventType::mask_changed}});
    EXPECT_EQ(frame.views, next.views);
    EXPECT_EQ(frame.head.position, (Point<Stage>{1, 2, 1.5F}));
    EXPECT_EQ(simulator.recommended_view_size(), next.view_size);
    EXPECT_EQ(simulator.hidden_areas().size(), 4U);
}

TEST(Simulator, VisibleAndHiddenTrianglesFillEveryView) {
    for (const std::string_view name : headset_names()) {
        Simulator simulator({.headset = load_headset(name)});
        const VisibilityMasks& masks = simulator.info().masks;
        if (masks.hidden[0].empty()) continue;
        const Tangents view = simulator.headset().views[0].tangents;
        EXPECT_NEAR(hidden_share(masks.hidden[0], view) + hidden_share(masks.visible[0], view), 1,
                    1e-4)
            << name;
    }
}

TEST(Simulator, CurledFingersCloseTowardsThePalm) {
    Simulator simulator = scripted(R"({"at": 0, "left": [0, 0, 1], "right": [0, 0, 1],
        "left_fingers": [0, 0, 1, 1, 1], "right_fingers": [0, 0, 1, 1, 1]})");
    const Frame& frame = simulator.wait_frame();
    const HandSkeleton& right = frame.skeletons.right.value();
    EXPECT_GT(right[HandJoint::index_tip].position.y, 0.08);
    EXPECT_LT(right[HandJoint::middle_tip].position.y, 0.02);
    EXPECT_LT(right[HandJoint::middle_tip].position.x, right[HandJoint::palm].position.x);
    EXPECT_GT(right[HandJoint::thumb_tip].position.z, right[HandJoint::little_tip].position.z);
    for (std::size_t i = 0; i < hand_joint_count; ++i) {
        EXPECT_TRUE(is_near(frame.skeletons.left->joints[i].position,
                            right.joints[i].position.xyz() * Vec3{-1, 1, 1}));
    }
}

TEST(Simulator, HapticsAreLoggedOnlyWithFocus) {
    Simulator simulator;
    simulator.wait_frame();
    simulator.vibrate(Hand::right, {100ms, 160, 0.5F});
    simulator.raise(ScriptEvent::focus_lost);
    simulator.wait_frame();
    simulator.vibrate(Hand::left, {100ms});
    ASSERT_EQ(simulator.haptics().size(), 1);
    EXPECT_EQ(simulator.haptics()[0], (HapticPulse{{}, Hand::right, seconds(0.1), 160, 0.5F}));
}

TEST(Simulator, MissedFramesAreReportedAndTheStepFollowsDisplayTime) {
    Simulator simulator = scripted(R"({"at": 0.1, "missed_frames": 3})");
    const Frame& frame = frame_at(simulator, 0.1);
    EXPECT_EQ(frame.missed, 3);
    EXPECT_NEAR(frame.delta.seconds(), 4.0 / 90, 1e-9);
    EXPECT_EQ(simulator.wait_frame().missed, 0);
}

TEST(Simulator, PacedStepsAreWholeRefreshesHoweverTheProcessorJitters) {
    Simulator simulator({.headset = load_headset("vive"), .paced = true});
    const Duration start = platform::steady_time();
    const Frame& frame = simulator.wait_frame();
    for (const auto work : {0ms, 3ms, 16ms, 0ms, 7ms, 40ms}) {
        std::this_thread::sleep_for(work);
        simulator.wait_frame();
        EXPECT_NEAR(frame.delta.seconds() * 90, frame.missed + 1, 1e-6);
        EXPECT_GE(platform::steady_time() - start, frame.time);
    }
    EXPECT_GE(frame.missed, 2);
}

TEST(Simulator, ABadCallChangesNothing) {
    Simulator simulator;
    EXPECT_TRUE(
        test::fails_with(ErrorCode::bad_argument, "has no '/user/hand/left/input/nose'", [&] {
            simulator.apply(
                {.input = {{"/user/hand/left/input/nose"}}, .events = {ScriptEvent::quit}});
        }));
    EXPECT_FALSE(simulator.wait_frame().has(EventType::quit));
    EXPECT_TRUE(
        test::fails_with(ErrorCode::bad_argument, "1, 2 or 4", [] { Simulator({.headset = {}}); }));
}

TEST(DesktopControls, KeysFlyTheWayThatTheMouseTurned) {
    DesktopInput input;
    Simulator simulator({.headset = load_headset("vive"), .desktop = &input});
    const Frame& frame = simulator.wait_frame();
    input.mouse.buttons.set(MouseButton::right, true);
    input.mouse.motion = {450, 0};
    simulator.wait_frame();
    input = {};
    input.keys.set(Key::w, true);
    for (int i = 0; i < 45; ++i) simulator.wait_frame();
    EXPECT_TRUE(is_near(frame.head.position, {1, 0, 1.6F}));
    EXPECT_GT(frame.hands.right.grip.position.x, 1.2);
}

TEST(DesktopControls, TheHandPointsAtWhatIsUnderTheMouse) {
    DesktopInput input;
    Simulator simulator({.headset = load_headset("pico4"), .desktop = &input});
    const Frame& frame = simulator.wait_frame();
    // A tangent of 0.75 upwards in the left view: 2.5 m away is 2 m ahead and 1.5 m up.
    input.mouse = {.position = {0.25F, 0.5F - 0.75F / 1.279942F / 2}, .motion = {1, 1}};
    input.mouse.buttons.set(MouseButton::left, true);
    simulator.wait_frame();
    const Tracked<Aim>& aim = frame.hands.right.aim;
    EXPECT_TRUE(
        is_near(normalize(Point<Stage>(0, 2, 3.1F) - aim.position), (forward_in<Aim> * aim).xyz()));
    EXPECT_TRUE(frame.input(actions::select, Hand::right).pressed);
    EXPECT_FALSE(frame.input(actions::select, Hand::left).down);
}

TEST(DesktopControls, AGamepadIsThePairOfControllers) {
    DesktopInput input;
    Simulator simulator({.desktop = &input});
    const Frame& frame = simulator.wait_frame();
    input.gamepad = {.left_stick = {0, 1}, .right_stick = {0.1F, 0}, .left_trigger = 0.25F};
    input.gamepad.buttons.set(GamepadButton::right_shoulder, true);
    simulator.wait_frame();
    EXPECT_EQ(frame.input(actions::stick, Hand::left).value, (Vec2{0, 1}));
    EXPECT_EQ(frame.input(actions::stick, Hand::right).value, Vec2{});
    EXPECT_EQ(frame.input(actions::trigger, Hand::left).value, 0.25F);
    EXPECT_TRUE(frame.input(actions::grab, Hand::right).down);
    input.keys.set(Key::digit_1, true);
    EXPECT_TRUE(simulator.wait_frame().has(EventType::paused));
}

}  // namespace
}  // namespace vergence
