#include <cmath>

#include <vergence/xr/bare_hands.hpp>

#include "monado/fixture.hpp"

namespace vergence::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* index_profile = "/interaction_profiles/valve/index_controller";

TEST_F(Monado, StartsFocusedAndSaysWhatItOffers) {
    open();
    EXPECT_EQ(frame.state, SessionState::focused);
    EXPECT_EQ(count(EventType::started), 1);
    EXPECT_EQ(count(EventType::focus_gained), 1);
    EXPECT_EQ(count(EventType::controller_found), 2);
    EXPECT_EQ(frame.profiles.right, index_profile);
    EXPECT_EQ(messages.text(), "") << "Monado takes every default binding";

    const RuntimeInfo& info = runtime->info();
    EXPECT_NE(info.runtime.find("Monado"), std::string::npos);
    EXPECT_EQ(info.capabilities, (Capabilities{.depth = true,
                                               .visibility_mask = true,
                                               .hand_joints = true,
                                               .quad_layers = true,
                                               .cylinder_layers = true}));
    EXPECT_NEAR(info.refresh_rate * frame.period.seconds(), 1, 0.05);
    EXPECT_TRUE(runtime->request_refresh_rate(info.refresh_rate));
    EXPECT_FALSE(runtime->request_refresh_rate(7));
    ASSERT_EQ(info.masks.hidden.size(), 2U);
    EXPECT_GE(info.masks.hidden[0].size(), 3U);
    EXPECT_GE(info.masks.visible[1].size(), 3U);
    EXPECT_GE(info.masks.outlines[1].size(), 3U);
}

TEST_F(Monado, WhatItLacksFallsBackAndIsReported) {
    options.view_configuration = ViewConfiguration::quad;
    options.blend_mode = BlendMode::additive;
    options.extensions = {"XR_KHR_composition_layer_equirect2", "XR_NOBODY_nothing"};
    open();
    const RuntimeInfo& info = runtime->info();
    EXPECT_EQ(info.view_configuration, ViewConfiguration::stereo);
    EXPECT_EQ(info.blend_mode, BlendMode::opaque);
    EXPECT_EQ(std::ranges::count(info.extensions, options.extensions[0]), 1);
    EXPECT_TRUE(messages.has("does not offer XR_NOBODY_nothing"));
}

TEST_F(Monado, HeadAndHandsArriveInHouseAxes) {
    open();
    user.head = {turned_left(90), {1, 1.5F, -2}};
    user.right.pose = {turned_left(-90), {0.25F, 1, -0.5F}};
    ASSERT_TRUE(send_until([&] {
        return is_near(frame.head.position, {1, 2, 1.5F}) &&
               frame.hands.right.grip.position.x > 0.24F;
    }));
    EXPECT_TRUE(is_near(forward_in<Head> * frame.head, {-1, 0, 0}));
    EXPECT_TRUE(is_near(up_in<Head> * frame.head, {0, 0, 1}));
    EXPECT_TRUE(is_near(frame.hands.right.grip.position, {0.25F, 0.5F, 1}));
    EXPECT_TRUE(is_near(frame.hands.right.aim_ray().direction, {1, 0, 0}));

    user.left.velocity = {1, 2, 3};
    user.left.angular_velocity = {0, 4, 0};
    ASSERT_TRUE(send_until([&] { return length(frame.hands.left.grip.velocity) > 0; }));
    EXPECT_TRUE(is_near(frame.hands.left.grip.velocity, {1, -3, 2}));
    EXPECT_TRUE(is_near(frame.hands.left.grip.angular_velocity, {0, 0, 4}));
}

TEST_F(Monado, APoseThatIsNotFiniteIsLostUntilItIsSoundAgain) {
    open();
    const RemoteState sound = user;
    const Point<Stage> before = frame.head.position;
    user.head.position[0] = user.right.pose.rotation[1] = NAN;
    ASSERT_TRUE(
        send_until([&] { return !frame.head.is_valid() && !frame.hands.right.grip.is_valid(); }));
    EXPECT_EQ(frame.head.position, before);
    EXPECT_TRUE(frame.hands.left.grip.is_valid());
    static_cast<RemoteState&>(user) = sound;
    EXPECT_TRUE(
        send_until([&] { return frame.head.is_valid() && frame.hands.right.grip.is_valid(); }));
}

TEST_F(Monado, LocatingLateSeesAMoveMadeDuringTheFrame) {
    open();
    ASSERT_TRUE(until([&] { return frame.should_render; }));
    user.head.position = {3, 1, 0};
    user.send();
    Tracked<Head> head;
    PerHand<HandState> hands;
    const Duration deadline = platform::steady_time() + seconds(30);
    while (head.position.x != 3 && platform::steady_time() < deadline)
        runtime->locate_late(head, hands);
    EXPECT_TRUE(is_near(head.position, {3, 0, 1}));
    EXPECT_TRUE(hands.left.grip.is_valid());
}

TEST_F(Monado, CantedAsymmetricViewsKeepTheirRotationAndEdges) {
    open();
    user.has_views = true;
    user.views = {RemoteView{-0.9F, 0.6F, 0.7F, -0.8F, {turned_left(10), {-0.03F, 0, 0}}},
                  RemoteView{-0.6F, 0.9F, 0.7F, -0.8F, {turned_left(-10), {0.03F, 0, 0}}}};
    user.head.rotation = turned_left(30);
    ASSERT_TRUE(
        send_until([&] { return std::abs(frame.views[0].eye_to_head.rotation.z) > 0.05F; }));
    const auto& [eye_to_head, edges] = frame.views[0];
    EXPECT_TRUE(is_near(eye_to_head.position, {-0.03F, 0, 0}));
    EXPECT_TRUE(is_near(forward_in<Eye> * eye_to_head, {-0.173648F, 0.984808F, 0}));
    EXPECT_NEAR(edges.left, -1.260158, 1e-4);
    EXPECT_NEAR(edges.right, 0.684137, 1e-4);
    EXPECT_NEAR(edges.down, -1.029639, 1e-4);
    EXPECT_NEAR(edges.up, 0.842288, 1e-4);
}

TEST_F(Monado, LocalSpacesPutTheOriginAtTheHeadOrUnderIt) {
    options.reference_space = ReferenceSpace::local;
    open();
    EXPECT_NEAR(frame.head.position.z, user.head.position[1] - 1.6, 1e-3);
    EXPECT_EQ(runtime->info().reference_space, ReferenceSpace::local);
}

TEST_F(Monado, ButtonsAxesAndThresholdsFollowTheController) {
    open();
    user.right.a_click = true;
    user.right.trigger = 0.75F;
    user.left.stick = {0.5F, -1};
    ASSERT_TRUE(send_until([&] { return frame.input(actions::primary).pressed; }));
    ASSERT_TRUE(until([&] { return frame.input(actions::stick).down; }));
    EXPECT_FALSE(frame.input(actions::primary, Hand::left).down);
    EXPECT_FALSE(frame.input(actions::primary, Hand::right).pressed);
    EXPECT_EQ(frame.input(actions::trigger, Hand::right).value, 0.75F);
    EXPECT_TRUE(frame.input(actions::select, Hand::right).down);
    EXPECT_EQ(frame.input(actions::stick, Hand::left).value, (Vec2{0.5F, -1}));

    user.right.trigger = 0.25F;
    ASSERT_TRUE(send_until([&] { return frame.input(actions::select).released; }));
    runtime->vibrate(Hand::right, {.duration = 100ms});
    runtime->stop_vibration(Hand::right);
}

TEST_F(Monado, ALostControllerHoldsItsPoseAndLetsGoOfItsButtons) {
    open();
    user.right.a_click = true;
    ASSERT_TRUE(send_until([&] { return frame.input(actions::primary).down; }));
    const Point<Stage> before = frame.hands.right.grip.position;

    user.right.active = false;
    ASSERT_TRUE(send_until([&] {
        return count(EventType::controller_lost) > 0 && !frame.input(actions::primary).down;
    }));
    EXPECT_EQ(frame.hands.right.grip.tracking, Tracking::lost);
    EXPECT_EQ(frame.hands.right.grip.position, before);
    EXPECT_FALSE(frame.input(actions::primary, Hand::right).active);
    EXPECT_TRUE(frame.hands.left.grip.is_valid());

    user.right.active = true;
    ASSERT_TRUE(send_until([&] { return frame.input(actions::primary).down; }));
    EXPECT_FALSE(frame.input(actions::primary).pressed);
    EXPECT_EQ(count(EventType::controller_lost), 1);
}

TEST_F(Monado, CurledFingersComeTowardsTheWrist) {
    open();
    const auto reach = [&] {
        const auto& hand = frame.skeletons.right;
        return hand ? distance((*hand)[HandJoint::middle_tip].position,
                               (*hand)[HandJoint::wrist].position)
                    : 0;
    };
    user.right.has_fingers = true;
    ASSERT_TRUE(send_until([&] { return reach() > 0.15F; }));
    const HandSkeleton open_hand = *frame.skeletons.right;
    EXPECT_LT(distance(open_hand[HandJoint::palm].position, frame.hands.right.grip.position),
              0.15F);
    const JointState& joint = open_hand[HandJoint::middle_proximal];
    const auto bone =
        normalize(open_hand[HandJoint::middle_intermediate].position - joint.position);
    EXPECT_GT(dot(bone, forward_in<Model> * joint), 0.99F);

    user.right.curls.fill(1);
    EXPECT_TRUE(send_until([&] { return reach() > 0 && reach() < 0.12F; }));
}

TEST_F(Monado, FingersTakeOverFromAControllerThatIsPutDown) {
    open();
    user.right.has_fingers = true;
    user.right.active = false;
    ASSERT_TRUE(send_until([&] { return is_bare(frame, Hand::right); }));
    EXPECT_TRUE(frame.hands.right.aim.is_valid());
    user.right.curls.fill(1);
    EXPECT_TRUE(send_until([&] { return frame.input(actions::grab, Hand::right).down; }));
}

TEST_F(Monado, AHigherSetTakesItsButtonsUntilItIsSwitchedOff) {
    const ActionSet menu = options.actions.add_set({.name = "menu", .priority = 1});
    const auto accept = options.actions.add_button(
        {.name = "accept", .set = menu, .bindings = {{"/user/hand/*/input/a/click"}}});
    const auto pointer = options.actions.add_pose(
        {.name = "pointer", .set = menu, .bindings = {{"/user/hand/*/input/grip/pose"}}});
    open();
    user.right.a_click = true;
    ASSERT_TRUE(send_until([&] { return frame.input(accept).down; }));
    EXPECT_FALSE(frame.input(actions::primary).down);
    EXPECT_EQ(frame.input(pointer, Hand::right).position, frame.hands.right.grip.position);
    EXPECT_TRUE(frame.hands.right.grip.is_valid());

    runtime->set_active(menu, false);
    frame = runtime->wait_frame();
    EXPECT_FALSE(frame.input(accept).active);
    EXPECT_FALSE(frame.input(pointer, Hand::right).is_valid());
    EXPECT_TRUE(frame.input(actions::primary).down);
}

TEST_F(Monado, ARefusedPathIsNamedAndCostsOnlyItself) {
    const auto jump = options.actions.add_button(
        {.name = "jump",
         .localized = {{"en_US", "Select"}},
         .bindings = {{"/user/hand/right/input/wing_ext/click", index_profile},
                      {"/user/tail/input/tip/click", "/interaction_profiles/nobody/tail"},
                      {"/user/hand/right/input/b/click", index_profile}}});
    open();
    EXPECT_TRUE(messages.has("'jump' is not bound to '/user/hand/right/input/wing_ext/click'"));
    EXPECT_TRUE(messages.has("takes no binding for '/interaction_profiles/nobody/tail'"));
    user.right.b_click = true;
    EXPECT_TRUE(
        send_until([&] { return frame.input(jump).down && frame.input(actions::secondary).down; }));
}

TEST_F(Monado, QuittingGoesThroughTheRuntime) {
    open();
    runtime->request_quit();
    ASSERT_TRUE(until([&] { return frame.has(EventType::quit); }));
    EXPECT_FALSE(runtime->wait_frame().should_render);
    EXPECT_EQ(count(EventType::runtime_lost), 0);
    EXPECT_EQ(binding.device(), nullptr);
}

}  // namespace
}  // namespace vergence::test
