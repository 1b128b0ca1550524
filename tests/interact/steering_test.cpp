#include "level.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

TEST(Steering, WalksWhereTheHeadFacesAtFullSpeedWhateverItsPitch) {
    Level level;
    level.move_head({0, 0, 1.6F}, {90_deg, -60_deg});
    level.start();
    level.walk({0, 1}, 2);
    EXPECT_TRUE(is_at(level.head(), {-3, 0, 1.6F}));
    level.walk({0.55F, 0}, 2);  // Half way between the dead zone's edges.
    EXPECT_TRUE(is_at(level.head(), {-3, 1.5F, 1.6F}));
    EXPECT_EQ(level.walker->floor(), level.floor);
    EXPECT_TRUE(level.events.empty());
}

TEST(Steering, FollowsEitherHandWhileTheOtherTurns) {
    for (const Hand hand : both_hands) {
        const Hand other = hand == Hand::left ? Hand::right : Hand::left;
        Level level;
        level.move_hand(hand, {0, 0.3F, 1.2F}, {.yaw = -90_deg});
        level.start({.controls = {.move_hand = hand,
                                  .steering = Steering::hand,
                                  .turn_hand = other,
                                  .teleport_hand = other}});
        level.push_stick(hand, {0, 1});
        level.step(seconds(1));
        EXPECT_TRUE(is_at(level.head(), {1.5F, 0, 1.6F}));
        level.push_stick(other, {-1, 0});
        level.step();
        EXPECT_NEAR(yaw_of(level.rig.head().rotation), 45, 0.01);
    }
}

TEST(Steering, ASnapTurnsAboutTheHeadInThatFrameAndOnlyOnce) {
    Level level;
    level.move_head({1.5F, 0, 1.6F});
    level.start();
    level.push_stick(Hand::right, {1, 0});
    for (const int frames : {1, 100}) {
        level.step(frames);
        EXPECT_NEAR(yaw_of(level.rig.head().rotation), -45, 0.01);
        EXPECT_TRUE(is_at(level.head(), {1.5F, 0, 1.6F}, 1e-5F));
        EXPECT_EQ(level.scene.overlays().vignette.strength, 0);
    }
    level.push_stick(Hand::right, {-1, 0});
    level.step();
    EXPECT_NEAR(yaw_of(level.rig.head().rotation), 0, 0.01);
}

TEST(Steering, ASmoothTurnGoesAboutTheHeadAtItsRate) {
    Level level;
    level.move_head({1.5F, 0, 1.6F});
    level.start({.controls = {.turning = Turning::smooth}, .turn_per_second = 60_deg});
    level.push_stick(Hand::right, {-1, 0});
    level.step(seconds(1));
    EXPECT_NEAR(yaw_of(level.rig.head().rotation), 60, 0.05);
    EXPECT_TRUE(is_at(level.head(), {1.5F, 0, 1.6F}));
    EXPECT_NEAR(level.scene.overlays().vignette.strength, 0.9, 0.01);
}

TEST(Steering, TheVignetteFollowsSpeedAndIgnoresWalkingInTheRoom) {
    Level level;
    level.start();
    const float& strength = level.scene.overlays().vignette.strength;
    level.glide_head({0, 1, 1.6F});
    EXPECT_EQ(strength, 0);
    level.walk({0, 0.55F}, 0.5);
    EXPECT_NEAR(strength, 0.45, 0.01);
    level.walk({0, 1}, 0.5);
    EXPECT_NEAR(strength, 0.9, 0.01);
    level.step(seconds(0.15));
    EXPECT_NEAR(strength, 0.5, 0.1);
    level.step(seconds(0.25));
    EXPECT_EQ(strength, 0);
}

TEST(Steering, LosingFocusStopsTheWalk) {
    Level level;
    level.start();
    level.push_stick(Hand::left, {0, 1});
    level.step(seconds(1));
    level.raise(ScriptEvent::focus_lost);
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 1.5F, 1.6F}));
}

TEST(Steering, AGiantHasAGiantsStride) {
    Level level({.rig = {.world_scale = 5}});
    level.box({-5, 3, 0}, {5, 20, 1.2F});
    level.box({-5, 10, 0}, {5, 20, 20});
    level.start();
    level.walk({0, 1}, 2);
    EXPECT_TRUE(is_at(level.head(), {0, 9, 9.2F}, 0.01F));
}

TEST(Steering, FlyingHasNoGravityAndNoWalls) {
    Level level;
    level.box({-5, 1, 0}, {5, 1.2F, 9});
    level.move_head({0, 0, 1.6F}, {.pitch = 30_deg});
    level.start();
    level.walker->fly();
    level.walk({0, 1}, 2);
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 2.598F, 3.1F}));
    level.walker->walk();
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 2.598F, 1.6F}));
}

TEST(Steering, LockedToTheStageNothingMovesTheRig) {
    Level level;
    level.start();
    level.walker->lock();
    level.rig.place({0, 0, 5});
    level.push_stick(Hand::right, {1, 0});
    level.walk({0, 1}, 1);
    EXPECT_EQ(level.walker->state(), WalkerState::locked);
    EXPECT_TRUE(is_at(level.head(), {0, 0, 6.6F}));
    EXPECT_EQ(yaw_of(level.rig.head().rotation), 0);
}

TEST(Steering, FollowsAPathAndThenWalks) {
    Level level;
    level.start();
    level.walker->follow({{0, 0, 1}, {3, 0, 1}, {3, 0, 0}}, 2);
    level.walk({0, 1}, 1);
    EXPECT_EQ(level.walker->state(), WalkerState::following_path);
    EXPECT_TRUE(is_at(level.walker->feet(), {1, 0, 1}));
    level.step(seconds(2));
    EXPECT_TRUE(is_at(level.head(), {3, 0, 1.6F}));
    EXPECT_EQ(level.walker->state(), WalkerState::walking);
    EXPECT_EQ(level.count(WalkerEventType::path_finished), 1);
}

TEST(Steering, ClimbsHandOverHandAndOverTheTop) {
    Level level;
    const Node cliff = level.box({-2, 0.3F, 0}, {2, 5, 2.5F});
    level.start();
    const auto pull = [&](Hand hand, const Point<Stage>& from, const Point<Stage>& to) {
        level.move_hand(hand, from);
        level.press(hand, "squeeze");
        level.step();
        level.release(hand == Hand::left ? Hand::right : Hand::left, "squeeze");
        level.move_hand(hand, to);
        level.step();
    };
    pull(Hand::left, {0, 0.28F, 1.8F}, {0, 0.28F, 1});
    EXPECT_EQ(level.walker->state(), WalkerState::walking);

    level.walker->colliders().add(cliff, {.climbable = true});
    pull(Hand::right, {0, 0.28F, 1.8F}, {0, 0.28F, 1});
    EXPECT_EQ(level.walker->state(), WalkerState::climbing);
    level.raise(ScriptEvent::right_lost);
    level.step(seconds(0.5));
    EXPECT_TRUE(is_at(level.head(), {0, 0, 2.4F}));
    level.raise(ScriptEvent::right_found);
    pull(Hand::left, {0, 0.28F, 1.7F}, {0, 0.28F, 0.9F});
    level.move_hand(Hand::left, {0, -0.2F, 0.9F});
    level.step();
    level.release(Hand::left, "squeeze");
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 0.48F, 4.1F}, 0.01F));
    EXPECT_EQ(level.walker->floor(), cliff);
}

TEST(Steering, RefusesSettingsThatCannotWork) {
    Level level;
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "radius must be from",
                           [&] { Walker(level.rig, {.body = {.radius = 0}}); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "right stick cannot both",
                           [&] { Walker(level.rig, {.controls = {.move_hand = Hand::right}}); }));
}

}  // namespace
}  // namespace vergence::test
