#include "level.hpp"

namespace vergence::test {
namespace {

TEST(Collision, SlidesAlongAWallAndStopsInACorner) {
    Level level;
    const Node wall = level.box({-9, 1, 0}, {9, 1.01F, 3});
    level.box({3, -9, 0}, {3.01F, 9, 3});
    level.start();
    level.walk({0.6F, 0.8F}, 2);
    EXPECT_TRUE(is_at(level.head(), {1.8F, 0.8F, 1.6F}, 0.005F));
    ASSERT_EQ(level.events.size(), 1U);
    EXPECT_EQ(level.events[0].type, WalkerEventType::hit_wall);
    EXPECT_EQ(level.events[0].node, wall);
    EXPECT_NEAR(level.events[0].speed, 1.2, 0.01);
    level.walk({0.6F, 0.8F}, 2);
    EXPECT_TRUE(is_at(level.head(), {2.8F, 0.8F, 1.6F}, 0.005F));
    EXPECT_EQ(level.fade(), 0);
}

TEST(Collision, ComesToRestInASharpCorner) {
    Level level;
    for (const Angle angle : {15_deg, -15_deg}) {
        const Node wall = level.box({0, -5, 0}, {0.001F, 5, 3});
        level.scene.set_pose(wall, {{0, 3, 1.5F}, rotation_z(angle)});
    }
    level.start();
    level.walk({0, 1}, 2);
    const Point<World> rest = level.head();
    EXPECT_TRUE(is_at(rest, {0, 3 - 0.2F / sin(15_deg), 1.6F}, 0.015F));
    level.walk({0, 1}, 1);
    EXPECT_TRUE(is_at(level.head(), rest.xyz(), 0.003F));
}

TEST(Collision, ClimbsSlopesUpToTheLimit) {
    for (const Angle slope : {20_deg, 44_deg, 50_deg, 70_deg}) {
        Level level;
        level.ramp(1, slope);
        level.start();
        level.walk({0, 1}, 2);
        if (slope > 45_deg) {
            EXPECT_NEAR(level.head().z, 1.6, 0.001) << slope.degrees();
            EXPECT_LT(level.head().y, 1.2);
            continue;
        }
        EXPECT_TRUE(is_at(level.head(), {0, 3, 1.6F + 2 * tan(slope)}, 0.005F));
        level.walk({0, -1}, 2);
        EXPECT_TRUE(is_at(level.head(), {0, 0, 1.6F}, 0.005F));
        EXPECT_EQ(level.count(WalkerEventType::falling), 0);
    }
}

TEST(Collision, SlidesDownWhatIsTooSteep) {
    Level level;
    level.ramp(1, 60_deg);
    level.start();
    level.walker->teleport({0, 2.5F, 3});
    level.step(seconds(3));
    EXPECT_NEAR(level.head().z, 1.6, 0.001);
    EXPECT_NEAR(level.head().y, 1, 0.2);
}

TEST(Collision, TakesStairsBothWaysWithoutJoltingTheView) {
    Level level;
    for (int stair = 0; stair < 8; ++stair) {
        const auto count = static_cast<float>(stair);
        level.box({-1, 1 + 0.28F * count, 0}, {1, 9, 0.18F * (count + 1)});
    }
    level.start();
    level.each_frame([&](const Frame&) { EXPECT_LT(std::abs(level.rig.velocity().z), 3.01); });
    level.walk({0, 1}, 3);
    EXPECT_TRUE(is_at(level.head(), {0, 4.5F, 3.04F}, 0.005F));
    level.walk({0, -1}, 3);
    EXPECT_TRUE(is_at(level.head(), {0, 0, 1.6F}, 0.005F));
    EXPECT_TRUE(level.events.empty());
}

TEST(Collision, AStepHasAHeightLimit) {
    for (const float height : {0.29F, 0.31F, 0.45F}) {
        Level level;
        level.box({-2, 1, 0}, {2, 9, height});
        level.start();
        level.walk({0, 1}, 2);
        EXPECT_NEAR(level.walker->feet().z, height < 0.3F ? height : 0, 0.001) << height;
        EXPECT_EQ(level.head().y > 1, height < 0.3F) << height;
    }
}

TEST(Collision, FallsAsGravitySaysAndLands) {
    Level level;
    level.start();
    level.walker->teleport({0, 0, 5});
    level.step(seconds(0.5));
    EXPECT_EQ(level.walker->state(), WalkerState::falling);
    EXPECT_FALSE(level.walker->floor());
    EXPECT_NEAR(level.walker->feet().z, 5 - 9.81 * 0.25 / 2, 0.002);
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 0, 1.6F}));
    ASSERT_EQ(level.events.size(), 3U);
    EXPECT_EQ(level.events[1].type, WalkerEventType::falling);
    EXPECT_EQ(level.events[2].type, WalkerEventType::landed);
    EXPECT_EQ(level.events[2].node, level.floor);
    EXPECT_NEAR(level.events[2].speed, std::sqrt(2 * 9.81 * 5), 0.05);
}

TEST(Collision, FallingOffTheWorldEndsBackOnIt) {
    Level level;
    level.start();
    level.walker->teleport({0, 19, 0});
    level.walk({0, 1}, 1);
    ASSERT_TRUE(level.step_until([&] { return level.count(WalkerEventType::teleported) == 2; }));
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 20, 1.6F}, 0.05F));
}

TEST(Collision, JumpsItsHeightUnlessThereIsACeiling) {
    for (const float ceiling : {5.0F, 2.0F}) {
        Level level;
        level.box({-2, -2, ceiling}, {2, 2, ceiling + 0.1F});
        level.start({.controls = {.jump = actions::primary}});
        float highest = 0;
        level.each_frame([&](const Frame&) { highest = std::max(highest, level.rig.feet().z); });
        level.click(Hand::right, "a");
        level.step(seconds(1));
        EXPECT_NEAR(highest, std::min(0.5F, ceiling - 1.75F), 0.005);
        EXPECT_EQ(level.count(WalkerEventType::landed), 1);
    }
}

TEST(Collision, TheBodyDucksWithTheHead) {
    Level level;
    level.box({-2, 1, 1.3F}, {2, 2, 3});
    level.start();
    level.walk({0, 1}, 1);
    EXPECT_NEAR(level.head().y, 0.8, 0.005);
    level.move_head({0, 0, 1.1F});
    level.walk({0, 1}, 0.5);
    EXPECT_NEAR(level.head().y, 1.55, 0.01);
    level.move_head({0, 0, 1.6F});  // Standing up under it neither lifts nor sinks the rig.
    level.step(10);
    EXPECT_TRUE(is_at(level.head(), {0, 1.55F, 1.6F}, 0.01F));
    EXPECT_EQ(level.fade(), 1);
}

TEST(Collision, LeaningOverATableLeavesTheRigStill) {
    Level level;
    level.box({-1, 0.2F, 0.7F}, {1, 1.2F, 0.75F});
    level.start();
    level.glide_head({0, 0.4F, 1.4F});
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.scene.placement(level.rig.nodes().root).position, {}, 1e-6F));
    EXPECT_TRUE(is_at(level.walker->feet(), {}, 0.002F));
    EXPECT_EQ(level.fade(), 0);
}

TEST(Collision, AHeadInAWallFadesAndCannotWalkOnThroughIt) {
    Level level;
    level.box({-9, 1, 0}, {9, 1.02F, 3});
    level.start();
    level.glide_head({0, 0.89F, 1.6F});
    EXPECT_NEAR(level.fade(), 0.5, 0.01);
    level.glide_head({0, 1.3F, 1.6F});
    EXPECT_EQ(level.fade(), 1);
    level.glide_head({0, 3, 1.6F});
    EXPECT_NEAR(level.head().y, 0.8 + 0.6, 0.005);
    EXPECT_EQ(level.fade(), 1);
    level.glide_head({0, 2, 1.6F});
    EXPECT_EQ(level.fade(), 0);
}

TEST(Collision, WalkingInTheRoomGoesUpSteps) {
    Level level;
    level.box({-2, 1, 0}, {2, 9, 0.2F});
    level.start();
    level.glide_head({0, 2, 1.6F});
    EXPECT_TRUE(is_at(level.head(), {0, 2, 1.8F}));
}

TEST(Collision, RidesAPlatformThatMovesAndTurns) {
    Level level;
    const Node platform = level.box({-2, -2, -0.1F}, {2, 2, 0.1F});
    level.move_head({1, 0, 1.6F});
    level.each_frame([&](const Frame& frame) {
        const auto time = static_cast<float>(frame.time.seconds());
        if (!level.scene.contains(platform)) return;
        level.scene.set_pose(platform, {{0, 2 * time, time}, rotation_z(45_deg * time)});
    });
    level.start();
    level.step(seconds(2));
    EXPECT_EQ(level.walker->floor(), platform);
    EXPECT_TRUE(is_at(level.head(), {0, 5, 3.7F}, 0.005F));
    EXPECT_NEAR(yaw_of(level.rig.head().rotation), 90, 0.05);

    level.scene.remove(platform);
    level.step(seconds(2));
    EXPECT_EQ(level.walker->floor(), level.floor);
}

TEST(Collision, AJumpOnAMovingPlatformComesDownOnTheSameSpot) {
    Level level;
    const Node platform = level.box({-1, -1, -0.1F}, {1, 1, 0.1F});
    level.each_frame([&](const Frame& frame) {
        level.scene.set_position(platform, {4 * static_cast<float>(frame.time.seconds()), 0, 0});
    });
    level.start();
    level.step(seconds(1));
    level.walker->jump();
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {8, 0, 1.7F}, 0.05F));
}

TEST(Collision, AMovingWallPushesAndAnOpenedDoorDoesNot) {
    Level level;
    const Node door = level.box({-2, -0.05F, 0}, {2, 0.05F, 3});
    level.each_frame([&](const Frame& frame) {
        const auto time = static_cast<float>(std::min(frame.time.seconds(), 2.0));
        level.scene.set_position(door, {0, 1 - time, 1.5F});
    });
    level.start();
    level.step(seconds(2));
    EXPECT_TRUE(is_at(level.head(), {0, -1.25F, 1.6F}, 0.01F));
    level.scene.set_enabled(door, false);
    level.walk({0, 1}, 1);
    EXPECT_NEAR(level.head().y, 0.25, 0.01);
}

TEST(Collision, KeepsOffANoWalkSurfaceAndGoesAlongItsEdge) {
    Level level;
    const Node pond = level.box({-9, 1, 0}, {9, 9, 0.01F});
    level.start();
    level.walker->colliders().add(pond, {.walkable = false});
    level.walk({0.6F, 0.8F}, 3);
    EXPECT_NEAR(level.head().y, 1, 0.01);
    EXPECT_GT(level.head().x, 2);
    EXPECT_EQ(level.walker->floor(), level.floor);
}

TEST(Collision, IgnoresWhatTheUserCarries) {
    Level level;
    level.scene.set_parent(level.box({-1, 0.1F, -1}, {1, 0.15F, 1}), level.rig.nodes().head);
    level.start();
    level.walk({0, 1}, 1);
    EXPECT_TRUE(is_at(level.head(), {0, 1.5F, 1.6F}));
}

TEST(Collision, StartingInsideSomethingIsNoTrap) {
    Level level;
    level.box({-0.3F, -0.3F, 0}, {0.3F, 0.05F, 3});
    level.start();
    level.walk({0, 1}, 2);
    EXPECT_GT(level.head().y, 2);
}

}  // namespace
}  // namespace vergence::test
