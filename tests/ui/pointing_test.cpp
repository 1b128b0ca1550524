#include "desk.hpp"

namespace vergence::test {
namespace {

constexpr Hand left = Hand::left, right = Hand::right;

TEST(Pointing, AScriptClicksByRay) {
    // From 0.3 m to the right of the button and 0.6 m before it, that is 26.57 degrees to the left.
    Desk desk({.app = {.steps = parse_script(R"({"steps": [
        {"at": 0.0, "right": [0.2, 0.4, 1.55, 0, 0, 0]},
        {"at": 0.1, "input": {"/user/hand/right/input/trigger": 1}},
        {"at": 0.2, "input": {"/user/hand/right/input/trigger": 0}},
        {"at": 0.3, "right": [0.2, 0.4, 1.55, 0, 0, 0]},
        {"at": 0.4, "right": [0.2, 0.4, 1.55, 26.57, 0, 0]},
        {"at": 0.5, "input": {"/user/hand/right/input/trigger": 1}},
        {"at": 0.6, "input": {"/user/hand/right/input/trigger": 0}},
        {"at": 0.7}]})",
                                             "script")}});
    desk.vr.step(seconds(0.45));
    EXPECT_EQ(desk.clicks, 0);
    desk.vr.play();
    EXPECT_EQ(desk.clicks, 1);
    EXPECT_EQ(desk.ui.pointed_panel(right), desk.panel);
    ASSERT_EQ(desk.vr.simulator().haptics().size(), 1);
    EXPECT_EQ(desk.vr.simulator().haptics()[0].hand, right);
}

TEST(Pointing, AScriptClicksByFingertip) {
    const auto run = [](float reach) {
        Script steps{{.fingers = {.left = FingerCurls{1, 0, 1, 1, 1}}}};
        for (const auto& [at, y] : {std::pair{0.0, 0.7F}, {0.3, reach}, {0.6, 0.7F}}) {
            steps.push_back({.at = seconds(at), .hands = {.left = {{{-0.07F, y, 1.52F}}}}});
        }
        Desk desk({.app = {.steps = steps}});
        float furthest = 0;
        desk.vr.each_frame([&](const Frame& frame) {
            const JointState& tip = (*frame.skeletons.left)[HandJoint::index_tip];
            furthest = std::max(furthest, tip.position.y + tip.radius);
        });
        desk.vr.play();
        return std::pair(desk.clicks, furthest);
    };
    const auto [short_clicks, short_reach] = run(0.89F);
    EXPECT_LT(short_reach, 1);
    EXPECT_EQ(short_clicks, 0);
    const auto [clicks, reach] = run(0.92F);
    EXPECT_GT(reach, 1);
    EXPECT_EQ(clicks, 1);
}

TEST(Pointing, AControllersTipPokesOnceHoweverItTrembles) {
    Desk desk;
    for (const float y : {0.9F, 1.001F, 0.999F, 1.001F, 0.998F, 1.02F, 0.98F}) {
        desk.hold(right, Desk::button_x, y, Desk::button_z);
    }
    EXPECT_EQ(desk.clicks, 1);
}

TEST(Pointing, ComingFromBehindOrGoingRightThroughClicksNothing) {
    Desk desk;
    for (const float y : {1.1F, 1.01F, 0.98F, 1.05F, 1.2F, 1.05F, 0.9F, 0.5F, 1.05F, 0.9F}) {
        desk.hold(right, Desk::button_x, y, Desk::button_z);
    }
    desk.vr.move_hand(right, {Desk::button_x, 1.5F, Desk::button_z}, {.yaw = 180_deg});
    desk.vr.click(right, "trigger");
    EXPECT_EQ(desk.clicks, 0);
}

TEST(Pointing, ARayDragsASliderEvenPastThePanelsEdge) {
    Desk desk;
    desk.hold(right, 0, 0.3F, Desk::slider_z);
    desk.vr.press(right, "trigger");
    desk.vr.step();
    EXPECT_NEAR(desk.value, 0.5, 0.01);
    desk.hold(right, 0.5F, 0.3F, 1);
    EXPECT_EQ(desk.value, 1);
}

TEST(Pointing, TheShakeOfPullingTheTriggerDoesNotSlipOffAButton) {
    const auto clicks_after_slip = [](float slip) {
        Desk desk;
        desk.hold(right, -0.002F, 0, Desk::button_z);
        desk.vr.press(right, "trigger");
        desk.vr.step();
        desk.hold(right, slip, 0, Desk::button_z);
        desk.vr.release(right, "trigger");
        desk.vr.step();
        return desk.clicks;
    };
    EXPECT_EQ(clicks_after_slip(0.012F), 1);
    EXPECT_EQ(clicks_after_slip(0.05F), 0);
}

TEST(Pointing, APressThatIsCutOffIsNoClick) {
    for (int cause = 0; cause < 3; ++cause) {
        Desk desk;
        desk.hold(right, Desk::button_x, 0, Desk::button_z);
        desk.vr.press(right, "trigger");
        desk.vr.step();
        if (cause == 2) {
            desk.vr.scene.set_enabled(desk.panel, false);
        } else {
            desk.vr.raise(cause == 0 ? ScriptEvent::focus_lost : ScriptEvent::right_lost);
        }
        desk.vr.step();
        desk.vr.release(right, "trigger");
        desk.vr.scene.set_enabled(desk.panel, true);
        desk.vr.raise(cause == 0 ? ScriptEvent::focus_gained : ScriptEvent::right_found);
        desk.vr.step(3);
        EXPECT_EQ(desk.clicks, 0) << cause;
        desk.vr.click(right, "trigger");
        EXPECT_EQ(desk.clicks, 1) << cause;
    }
}

TEST(Pointing, EitherHandClicksWhileTheOtherRestsOnThePanel) {
    Desk desk;
    desk.hold(right, Desk::beside_x, 0, Desk::button_z);
    desk.hold(left, Desk::button_x, 0, Desk::button_z);
    desk.vr.click(left, "trigger");
    EXPECT_EQ(desk.clicks, 1);
    desk.vr.click(right, "trigger");
    EXPECT_EQ(desk.clicks, 1);
}

TEST(Pointing, ARayStopsAtTheNearestPanelAtWallsAndAtItsReach) {
    bool has_wall = false;
    Desk desk({}, {.reach = 3, .is_blocked = [&](const Point<World>& from, const Point<World>& to) {
                       return has_wall && from.y < 0.5F && to.y > 0.5F;
                   }});
    desk.hold(right, 0, -2.1F, 1.5F);
    EXPECT_FALSE(desk.ui.pointed_panel(right));
    const Node nearer = desk.ui.add_panel({.position = {0, 0.8F, 1.5F}}, [] {});
    desk.hold(right, 0, 0, 1.5F);
    EXPECT_EQ(desk.ui.pointed_panel(right), nearer);
    desk.vr.scene.remove(nearer);
    desk.vr.step();
    EXPECT_EQ(desk.ui.pointed_panel(right), desk.panel);
    has_wall = true;
    desk.vr.step();
    EXPECT_FALSE(desk.ui.pointed_panel(right));
}

TEST(Pointing, AGiantPokesAPanelOnTheirWristThatFacesThem) {
    Desk desk({.rig = {.world_scale = 10}});
    desk.vr.rig.place({30, -20, 5}, 70_deg);
    int clicks = 0;
    const Node watch = desk.ui.add_panel(wrist_panel(desk.vr.rig, left), [&] {
        clicks += ImGui::Button("Tap", ImGui::GetContentRegionAvail()) ? 1 : 0;
    });
    // The forearm lies across the chest, with the back of the hand up.
    desk.vr.move_hand(left, {0.17F, 0.3F, 1.2F}, {.yaw = -90_deg, .roll = 90_deg});
    desk.vr.step();
    const auto in_room = [&](const Vec2& pixel) {
        return desk.ui.to_world(watch, pixel) * inverse(desk.vr.rig.stage_to_world());
    };
    EXPECT_LT(distance(in_room({0, 0}), Point<Stage>{-0.08F, 0.355F, 1.27F}), 1e-3);
    EXPECT_LT(distance(in_room({384, 264}), Point<Stage>{0.08F, 0.245F, 1.27F}), 1e-3);
    for (const float z : {1.3F, 1.26F, 1.3F}) desk.hold(right, 0, 0.3F, z);
    EXPECT_EQ(clicks, 1);
}

}  // namespace
}  // namespace vergence::test
