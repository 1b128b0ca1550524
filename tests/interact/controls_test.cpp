#include "bench_top.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

/// Its face is at a height of 1 m, over the origin.
struct ButtonTop : BenchTop {
    ButtonTop() {
        each_frame([this](const Frame& frame) { presses += button.update(frame); });
    }

    Node cap = add_box(scene, {-0.03F, -0.03F, 0.98F}, {0.03F, 0.03F, 1});
    PushButton button{grabber, cap};
    int presses = 0;
};

TEST(PushButton, FollowsATipAndGoesDownOnceWithoutChatter) {
    ButtonTop top;
    top.move_hand(Hand::left, {0.02F, 0, 1.1F});
    top.step();
    top.glide(Hand::left, {0.02F, 0, 1.0025F});
    EXPECT_NEAR(top.button.depth(), 0.5, 0.001);
    EXPECT_NEAR(top.place_of(top.cap).z, 0.99 - 0.0075, 1e-5);
    EXPECT_EQ(top.presses, 0);
    for (const float height : {0.998F, 1.002F, 0.998F, 0.95F})
        top.glide(Hand::left, {0, 0, height});
    EXPECT_EQ(top.presses, 1);
    EXPECT_NEAR(top.place_of(top.cap).z, 0.99 - 0.015, 1e-5);
    EXPECT_FLOAT_EQ(top.simulator().haptics().back().amplitude, 0.7F);
    top.glide(Hand::left, {0, 0, 1.1F});
    EXPECT_FALSE(top.button.is_down());
}

TEST(PushButton, IsNotPressedFromTheSideOrByAHandThatComesBack) {
    ButtonTop top;
    top.move_hand(Hand::right, {0.2F, 0, 0.99F});
    top.step();
    top.glide(Hand::right, {-0.2F, 0, 0.99F});
    top.glide(Hand::right, {0, 0, 1.2F}, 1);
    top.raise(ScriptEvent::right_lost);
    top.move_hand(Hand::right, {0, 0, 0.99F});
    top.press(Hand::right, "trigger");
    top.step(seconds(0.5));
    top.raise(ScriptEvent::right_found);
    top.step(5);
    EXPECT_EQ(top.presses, 0);
}

TEST(PushButton, ComesUpWhenItsHandIsLostAndStaysUp) {
    ButtonTop top;
    top.move_hand(Hand::left, {0, -2, 0.99F});
    top.press(Hand::left, "trigger");
    top.step();
    EXPECT_TRUE(top.button.is_down());
    for (const ScriptEvent event : {ScriptEvent::left_lost, ScriptEvent::left_found}) {
        top.raise(event);
        top.step(seconds(0.5));
        EXPECT_FALSE(top.button.is_down());
    }
    EXPECT_EQ(top.presses, 1);
}

TEST(PushButton, IsPressedByAnIndexFingerOrPickedFromAfar) {
    ButtonTop top;
    top.move_hand(Hand::left, {0, -2, 0.99F});
    top.click(Hand::left, "trigger");
    EXPECT_EQ(top.presses, 1);
    EXPECT_FALSE(top.button.is_down());

    top.simulator().apply({.fingers = {.right = FingerCurls{1, 0, 1, 1, 1}}});
    top.move_hand(Hand::right, {0, 0, 1.3F}, {0_deg, -90_deg});
    const Point<Stage> tip = (*top.step().skeletons.right)[HandJoint::index_tip].position;
    top.glide(Hand::right, Point<Stage>{0, 0, 1.3F} + (Point<Stage>{0, 0, 0.995F} - tip));
    EXPECT_GT(top.rig.aim(Hand::right).position.z, 1.05);
    EXPECT_EQ(top.presses, 2);
}

TEST(Slider, FollowsTheHandAlongItsTrackOnly) {
    BenchTop top;
    const Node desk = top.scene.add_node({.position = {0, 0, 1}, .rotation = rotation_z(90_deg)});
    const Node knob = top.thing({});
    top.scene.set_parent(knob, desk);
    Slider slider(top.grabber, knob, {.travel = {0.4F, 0, 0}});
    int changes = 0;
    top.each_frame([&](const Frame&) { changes += slider.update(); });
    top.grab_at(Hand::right, {0, 0.03F, 1});
    EXPECT_EQ(changes, 0);
    top.glide(Hand::right, {0.2F, 0.13F, 1.2F});
    EXPECT_NEAR(slider.value(), 0.25, 1e-4);
    EXPECT_TRUE(is_at(top.place_of(knob), {0, 0.1F, 1}));
    top.glide(Hand::right, {0, 2, 1});
    EXPECT_EQ(slider.value(), 1);
    top.open(Hand::right);
    top.glide(Hand::right, {0, 0, 1});
    EXPECT_TRUE(is_at(top.place_of(knob), {0, 0.4F, 1}));
}

TEST(Slider, ClicksBetweenStopsAndCanBeDraggedFromAfar) {
    BenchTop top;
    const Node knob = top.thing({0, 2.05F, 1});
    Slider slider(top.grabber, knob, {.travel = {1, 0, 0}, .stops = 5});
    top.each_frame([&](const Frame&) { slider.update(); });
    top.grab_at(Hand::left, {0, 0, 1});
    const std::size_t ticks = top.simulator().haptics().size();
    for (int yaw = 0; yaw >= -16; --yaw) {
        top.move_hand(Hand::left, {0, 0, 1}, {degrees(yaw)});
        top.step();
    }
    EXPECT_EQ(slider.value(), 0.5F);  // 2 m times the sine is 0.55.
    EXPECT_EQ(top.simulator().haptics().size(), ticks + 2);
    slider.set_value(0.7F);
    EXPECT_TRUE(is_at(top.place_of(knob), {0.75F, 2.05F, 1}));
}

TEST(Lever, TurnsWithTheHandEvenPastAHalfTurn) {
    BenchTop top;
    const Node arm = top.scene.add_node({.position = {0, 0, 1}});
    top.scene.set_parent(add_box(top.scene, {-0.02F, -0.02F, 0}, {0.02F, 0.02F, 0.3F}), arm);
    Lever lever(top.grabber, arm, {.swing = -360_deg});
    top.each_frame([&](const Frame&) { lever.update(); });
    top.grab_at(Hand::right, {0, 0, 1.3F});
    top.glide(Hand::right, {0.1F, 0.5F, 1});
    EXPECT_NEAR(lever.value(), 0.25, 1e-3);
    EXPECT_TRUE(is_at(Point<Model>{0, 0, 0.3F} * top.scene.model_to_world(arm), {0, 0.3F, 1}));
    top.glide(Hand::right, {0, 0, 0.7F});
    top.glide(Hand::right, {0, -0.3F, 1});
    EXPECT_NEAR(lever.value(), 0.75, 1e-3);

    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "axis",
                           [&] { Lever(top.grabber, arm, {.axis = {}}); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "stops",
                           [&] { Slider(top.grabber, arm, {.stops = 1}); }));
}

}  // namespace
}  // namespace vergence::test
