#include "level.hpp"

namespace vergence::test {
namespace {

// Thrown level from 1.2 m at 8 m/s.
const float level_range = 8 * std::sqrt(2 * 1.2F / 9.81F);

const TeleportAim& aim_ahead(Level& level, Hand hand = Hand::right) {
    level.move_hand(hand, {0, 0, 1.2F});
    level.push_stick(hand, {0, 1});
    level.step(2);
    if (level.walker->teleport_aim() == nullptr) throw std::logic_error("it is not aiming");
    return *level.walker->teleport_aim();
}

void let_go(Level& level, Hand hand = Hand::right) {
    level.push_stick(hand, {});
    level.step(seconds(0.5));
}

TEST(Teleport, GoesWhereTheArcLandsWithEitherHandAndInTheDark) {
    for (const Hand hand : both_hands) {
        Level level;
        level.move_head({1.5F, 0, 1.6F});
        level.start({.controls = {.steering = Steering::none, .teleport_hand = hand}});
        level.each_frame([&](const Frame&) {
            if (!level.walker->events().empty()) {
                EXPECT_EQ(level.fade(), 1);
            }
            EXPECT_EQ(level.scene.overlays().vignette.strength, 0);
        });
        EXPECT_TRUE(aim_ahead(level, hand).is_valid);
        let_go(level, hand);
        EXPECT_TRUE(is_at(level.head(), {0, level_range, 1.6F}, 0.01F));
        EXPECT_EQ(level.count(WalkerEventType::teleported), 1);
        EXPECT_EQ(level.fade(), 0);
        EXPECT_EQ(level.walker->teleport_aim(), nullptr);
    }
}

TEST(Teleport, RollingTheStickChoosesTheFacingInsteadOfSnapping) {
    Level level;
    level.start();
    aim_ahead(level);
    for (const Vec2 stick : {Vec2{-0.7F, 0.7F}, Vec2{-1, 0}, Vec2{-0.4F, 0.3F}}) {
        level.push_stick(Hand::right, stick);
        level.step();
        EXPECT_EQ(yaw_of(level.rig.head().rotation), 0);
    }
    let_go(level);
    EXPECT_NEAR(yaw_of(level.rig.head().rotation), 90, 0.01);
}

TEST(Teleport, BacksOffFromAWall) {
    Level level;
    level.box({-9, 4, 0}, {9, 5, 3});
    level.start();
    EXPECT_TRUE(aim_ahead(level).is_valid);
    let_go(level);
    EXPECT_NEAR(level.head().y, 3.775, 0.03);
}

TEST(Teleport, RefusesWhereNobodyCanStand) {
    const std::function<void(Level&)> obstacles[] = {
        [](Level& level) { level.box({-9, 2, 0}, {9, 3, 3}); },
        [](Level& level) { level.ramp(2, 60_deg); },
        [](Level& level) { level.box({-9, 2, 1.3F}, {9, 9, 1.4F}); },
        [](Level& level) { level.walker->colliders().add(level.floor, {.walkable = false}); },
    };
    for (const auto& add_obstacle : obstacles) {
        Level level;
        level.start();
        add_obstacle(level);
        for (const Node node : level.scene.children()) {
            if (node != level.floor && level.scene.mesh_of(node))
                level.walker->colliders().add(node);
        }
        const TeleportAim& aim = aim_ahead(level);
        EXPECT_TRUE(aim.target && !aim.is_valid) << &add_obstacle - obstacles;
        let_go(level);
        EXPECT_TRUE(is_at(level.head(), {0, 0, 1.6F}));
    }
}

TEST(Teleport, AHandThroughAWallTakesNobodyAlong) {
    Level level;
    level.box({-9, 0.3F, 0}, {9, 0.35F, 3});
    level.start();
    const TeleportAim& aim = aim_ahead(level);
    level.move_hand(Hand::right, {0, 0.6F, 1.2F});
    level.step();
    EXPECT_FALSE(aim.is_valid);
}

TEST(Teleport, LosingTheControllerCancelsIt) {
    Level level;
    level.start();
    aim_ahead(level);
    level.raise(ScriptEvent::right_lost);
    level.step(seconds(1));
    EXPECT_TRUE(is_at(level.head(), {0, 0, 1.6F}));
    EXPECT_EQ(level.walker->teleport_aim(), nullptr);
}

TEST(Teleport, RecentringAfterwardsKeepsPlaceAndHeight) {
    Level level;
    level.box({-2, 2, 0}, {2, 9, 0.5F});
    level.start();
    level.glide_head({1, 0, 1.5F});
    aim_ahead(level);
    let_go(level);
    const Point<World> before = level.head();
    EXPECT_NEAR(before.z, 2, 0.001);
    level.raise(ScriptEvent::recenter);
    level.step(10);
    EXPECT_TRUE(is_at(level.head(), before.xyz()));
}

TEST(Teleport, BothEyesSeeTheArcInItsColourAndThenTheVignette) {
    Level level({.app = {.render = {.mask = false}}});
    level.start({.teleport = {.valid_color = {0, 1, 0}, .invalid_color = {1, 0, 0}}});
    const auto eyes_that_see = [&](int channel) {
        int eyes = 0;
        for (const std::uint32_t view : {0U, 1U}) {
            eyes += std::ranges::any_of(level.eye(view).pixels, [&](const Pixel& pixel) {
                return pixel[channel] > 240 && pixel[1 - channel] < 30;
            });
        }
        return eyes;
    };
    aim_ahead(level);
    EXPECT_EQ(eyes_that_see(1), 2);
    level.walker->colliders().add(level.floor, {.walkable = false});
    level.step();
    EXPECT_EQ(eyes_that_see(0), 2);
    let_go(level);
    EXPECT_EQ(eyes_that_see(0), 0);

    const Image still = level.picture();
    level.walk({0, 1}, 0.5);
    const Image moving = level.picture();
    for (const std::uint32_t x : {2U, still.width - 3}) {
        EXPECT_LT(moving.at(x, 2)[2], still.at(x, 2)[2] / 2);
    }
    for (const std::uint32_t x : {still.width / 4, still.width * 3 / 4}) {
        EXPECT_NEAR(moving.at(x, still.height / 3)[2], still.at(x, still.height / 3)[2], 2);
    }
}

}  // namespace
}  // namespace vergence::test
