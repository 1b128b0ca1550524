#include <vergence/rig/gestures.hpp>
#include <vergence/rig/sticks.hpp>

#include "support/places.hpp"

namespace vergence {
namespace {

TEST(Sticks, TheDeadZoneKeepsDirectionAndSpreadsStrength) {
    constexpr DeadZone zone{0.2F, 0.8F};
    EXPECT_EQ(apply_dead_zone({0.1F, -0.1F}, zone), Vec2{});
    EXPECT_LT(length(apply_dead_zone({0.3F, 0.4F}, zone) - Vec2{0.3F, 0.4F}), 1e-6);
    EXPECT_NEAR(apply_dead_zone({0.26F, 0}, zone).x, 0.1, 1e-6);
    EXPECT_NEAR(length(apply_dead_zone({1, 1}, zone)), 1, 1e-6);
}

TEST(Sticks, LevelMovesKeepTheirSpeedAndWayAtAnyPitch) {
    for (const float pitch : {-120.0F, -90.0F, -75.0F, 0.0F, 60.0F, 89.9F, 110.0F}) {
        const Quat facing = to_quaternion(Heading{90_deg, degrees(pitch)});
        EXPECT_TRUE(test::is_at(level_move({0.3F, 0.4F}, facing), {-0.4F, 0.3F, 0})) << pitch;
    }
    const Quat rolled = to_quaternion(Heading{90_deg, -40_deg, 60_deg});
    EXPECT_TRUE(test::is_at(level_move({0, 1}, rolled), {-1, 0, 0}));
}

TEST(Sticks, FreeMovesClimbButStrafeLevel) {
    const Quat facing = to_quaternion(Heading{0_deg, 30_deg, 45_deg});
    EXPECT_TRUE(test::is_at(free_move({0, 1}, facing), {0, 0.866F, 0.5F}));
    EXPECT_TRUE(test::is_at(free_move({1, 0}, facing), {1, 0, 0}));
}

TEST(Sticks, DraggingKeepsTheHandWhereItTookHold) {
    WorldDrag drag;
    EXPECT_TRUE(test::is_at(drag.update(true, {1, 1, 1}), {}));
    EXPECT_TRUE(test::is_at(drag.update(true, {1, 0.7F, 1}), {0, 0.3F, 0}));
    EXPECT_TRUE(test::is_at(drag.update(false, {5, 5, 5}), {}));
    EXPECT_TRUE(test::is_at(drag.update(true, {6, 6, 6}), {}));
}

TEST(Sticks, APadPressesOnceAndDoesNotChatter) {
    DirectionPad pad;
    EXPECT_EQ(pad.update({0.6F, 0}).pressed, PadButton::none);
    EXPECT_EQ(pad.update({0.8F, 0.1F}).pressed, PadButton::right);
    for (const Vec2 wobble : {Vec2{0.6F, 0}, Vec2{0.8F, 0}, Vec2{0.1F, 0.9F}}) {
        const PadState state = pad.update(wobble);
        EXPECT_EQ(state.down, PadButton::right);
        EXPECT_EQ(state.pressed, PadButton::none);
    }
    EXPECT_EQ(pad.update({0.1F, 0}).released, PadButton::right);
    EXPECT_EQ(pad.update({0, -1}).pressed, PadButton::down);
    const PadState flicked = pad.update({0, 1});
    EXPECT_EQ(flicked.released, PadButton::down);
    EXPECT_EQ(flicked.pressed, PadButton::up);
}

TEST(Sticks, AClickedTrackpadIsTwoButtons) {
    DirectionPad pad({.layout = PadLayout::up_down, .press = 0, .release = 0});
    EXPECT_EQ(pad.update({0.9F, 0.1F}, false).down, PadButton::none);
    EXPECT_EQ(pad.update({0.9F, 0.1F}, true).pressed, PadButton::up);
    EXPECT_EQ(pad.update({0.9F, 0.1F}, false).released, PadButton::up);
}

// A letter of `button` is a tenth of a second: '#' down, '.' up, ' ' inactive. The result has 't'
// for a tap, 'c' a click, 'D' a double click, 'L' a long press and 'h' holding.
std::string presses_of(std::string_view button) {
    PressDetector detector({milliseconds(250), milliseconds(450)});
    std::string seen;
    for (std::size_t i = 0; i < button.size(); ++i) {
        const bool down = button[i] == '#';
        const Presses presses = detector.update(
            {.active = button[i] != ' ', .down = down, .pressed = down && button[i - 1] == '.'},
            milliseconds(100.0 * static_cast<double>(i)));
        seen += presses.double_click ? 'D'
                : presses.long_press ? 'L'
                : presses.holding    ? 'h'
                : presses.tap        ? 't'
                : presses.click      ? 'c'
                                     : '.';
    }
    return seen;
}

TEST(Gestures, TellClicksDoubleClicksAndLongPressesApart) {
    EXPECT_EQ(presses_of(".#......"), "..t..c..");
    EXPECT_EQ(presses_of(".#.#......"), "..t.D.....");
    EXPECT_EQ(presses_of(".#....#...."), "..t..c.t..c");
    EXPECT_EQ(presses_of(".#######....."), "......Lh.....");
    EXPECT_EQ(presses_of(".## ######...."), "..............");
}

TEST(Gestures, ALongPressShowsItsProgress) {
    PressDetector detector({.long_press = seconds(2)});
    detector.update({.active = true, .down = true, .pressed = true}, seconds(5));
    EXPECT_FLOAT_EQ(detector.update({.active = true, .down = true}, seconds(5.5)).progress, 0.25F);
    EXPECT_EQ(detector.update({.active = true}, seconds(5.6)).progress, 0);
}

TEST(Gestures, ASequenceForgivesAFalseStartButNotAPause) {
    using enum PadButton;
    Sequence<PadButton> sequence({up, up, down}, seconds(0.5));
    double time = 0;
    const auto add = [&](PadButton button, double gap) {
        return sequence.add(button, seconds(time += gap));
    };
    EXPECT_FALSE(add(up, 0.1) || add(up, 0.1) || add(up, 0.1));
    EXPECT_TRUE(add(down, 0.1));
    EXPECT_FALSE(add(up, 0.1) || add(up, 0.1) || add(down, 0.6));
}

TEST(Gestures, AHistoryKeepsItsWindow) {
    History<float> history(seconds(2.5));
    for (int second = 0; second <= 10; ++second) history.add(2.0F * second, seconds(second));
    EXPECT_EQ(history.samples().size(), 3U);
    EXPECT_EQ(history.mean(), 18);
    EXPECT_EQ(history.at(seconds(9.5)), 18);
    EXPECT_FALSE(history.at(seconds(7)));
}

}  // namespace
}  // namespace vergence
