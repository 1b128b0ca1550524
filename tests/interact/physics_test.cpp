#include "bench_top.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

TEST(Physics, EveryShapeFallsAndRestsOnItsBottomWhateverItsNodesLookLike) {
    for (const BodyShape shape : {BodyShape::hull, BodyShape::box, BodyShape::sphere}) {
        BenchTop top;
        const Node above = top.scene.add_node({.rotation = rotation_z(30_deg), .scale = {2, 2, 2}});
        const Node body =
            top.scene.add_node({.position = {0, 0, 1}, .scale = {1, -1, 1}, .parent = above});
        top.scene.set_parent(add_box(top.scene, {0, 0, 0}, {0.1F, 0.1F, 0.1F}), body);
        const Point<World> start = top.scene.bounds(body).center();
        top.physics.add(body, {.shape = shape});
        top.step(seconds(0.5));
        EXPECT_NEAR(top.physics.motion(body).velocity.z, -9.81 / 2, 0.1);
        EXPECT_TRUE(
            is_at(top.scene.bounds(body).center(), start.xyz() - Vec3{0, 0, 9.81F / 8}, 0.04F));
        top.step(seconds(3));
        EXPECT_NEAR(top.scene.bounds(body).center().z, 0.1, 0.003);
        EXPECT_LT(determinant(top.scene.model_to_world(body).linear), -7.9);
    }
}

TEST(Physics, AThrownBallKnocksOverAPinButDoesNotPassAThinWall) {
    BenchTop top;
    top.physics.add_scenery(
        top.scene.add_node({.mesh = top.scene.add(make_quad({9, 9})), .position = {0, 4, 0}}));
    const Node pin = top.thing({0, 2, 0.5F}, {0.1F, 0.1F, 1});
    const Node ball = top.thing({0, 0, 0.9F});
    top.physics.add(pin, {.shape = BodyShape::box, .mass = 0.1F});
    top.physics.add(ball, {.shape = BodyShape::sphere});
    top.physics.set_motion(ball, {{0, 30, 0}});
    top.step(seconds(3));
    EXPECT_LT(top.place_of(pin).z, 0.3);
    EXPECT_LT(top.place_of(ball).y, 4);
}

TEST(Physics, EachBounceIsOneImpactAtTheSpeedOfTheFall) {
    for (const float height : {0.3F, 1.0F, 4.0F, 5.0F}) {
        BenchTop top;
        const Node ball = top.thing({1, 2, height + 0.05F});
        top.physics.add(ball, {.shape = BodyShape::sphere, .bounce = 0.5F});
        std::vector<Impact> impacts;
        top.each_frame([&](const Frame&) {
            std::ranges::copy(top.physics.impacts(), std::back_inserter(impacts));
        });
        top.step(seconds(5));
        ASSERT_GE(impacts.size(), 2U) << height;
        EXPECT_LE(impacts.size(), 7U) << height;
        EXPECT_EQ(impacts[0].node, ball);
        EXPECT_EQ(impacts[0].other, top.floor);
        EXPECT_TRUE(is_at(impacts[0].point, {1, 2, 0}, 0.1F));
        const double speed = std::sqrt(2 * 9.81 * height);
        EXPECT_NEAR(impacts[0].speed, speed, 0.3) << height;
        EXPECT_NEAR(impacts[1].speed, speed / 2, 0.3) << height;
    }
}

TEST(Physics, MovingSceneryCarriesABodyAndDropsItWhenItGoes) {
    BenchTop top;
    const Node tray = add_box(top.scene, {-1, -1, 0.9F}, {1, 1, 1});
    const Node box = top.thing({0, 0, 1.05F});
    top.physics.add(box);
    top.physics.add_scenery();
    top.step(seconds(3));  // It falls asleep.
    for (int frame = 1; frame <= 200; ++frame) {
        top.scene.set_position(tray, {0.005F * static_cast<float>(frame), 0, 0.95F});
        top.step();
    }
    top.step(seconds(5));
    EXPECT_TRUE(is_at(top.place_of(box), {1, 0, 1.05F}, 0.03F));
    top.scene.set_enabled(tray, false);
    top.step(seconds(2));
    EXPECT_NEAR(top.place_of(box).z, 0.05, 0.003);
}

TEST(Physics, ABodyGoesWhereItsNodeIsPutAndTakesItsScale) {
    BenchTop top;
    const Node box = top.thing({0, 0, 0.05F});
    top.physics.add(box);
    top.step(seconds(3));
    top.scene.set_placement(box, {{3, 3, 0.3F}, {}, {4, 4, 4}});
    top.step(seconds(2));
    EXPECT_TRUE(is_at(top.place_of(box), {3, 3, 0.2F}, 0.03F));
    top.scene.remove(box);
    EXPECT_FALSE(top.physics.has_body(box));
    top.step();
    EXPECT_FALSE(top.physics.has_body(top.scene.add_node()));
}

TEST(Physics, WhatIsPutDownInsideATableEndsUpOnItUnlessItWentRightThrough) {
    for (const auto& [let_go_at, rests_at] : {std::pair{0.9F, 1.05F}, std::pair{0.5F, 0.05F}}) {
        BenchTop top;
        top.physics.add_scenery(add_box(top.scene, {-1, -1, 0.98F}, {1, 1, 1}));
        const Node box = top.thing({0, 0, 1.05F});
        top.physics.add(box);
        top.grab_at(Hand::right, {0, 0, 1.05F});
        top.glide(Hand::right, {0.1F, 0, let_go_at});
        top.step(10);
        top.open(Hand::right);
        top.step(seconds(2));
        EXPECT_TRUE(is_at(top.place_of(box), {0.1F, 0, rests_at}, 0.04F));
    }
}

TEST(Physics, AHeldBatHitsABall) {
    BenchTop top;
    const Node bat = top.thing({0, 0, 0.1F}, {0.5F, 0.2F, 0.2F});
    const Node ball = top.thing({0, 0.5F, 0.05F});
    top.physics.add(bat);
    top.physics.add(ball, {.shape = BodyShape::sphere});
    top.step(seconds(3));
    top.grab_at(Hand::right, {0, 0, 0.1F});
    top.glide(Hand::right, {0, 0.5F, 0.1F});
    top.step(seconds(1));
    EXPECT_TRUE(is_at(top.place_of(bat), {0, 0.5F, 0.1F}, 0.005F));
    EXPECT_GT(top.place_of(ball).y, 1.2);
}

TEST(Physics, RefusesWhatCannotWork) {
    BenchTop top;
    const Node box = top.thing({0, 0, 1});
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "mass above 0",
                           [&] { top.physics.add(box, {.mass = 0}); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "no body", [&] { top.physics.motion(box); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "no mesh",
                           [&] { top.physics.add(top.scene.add_node()); }));
    top.physics.add(box);
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "finite",
                           [&] { top.physics.set_motion(box, {{infinity<>, 0, 0}}); }));
}

}  // namespace
}  // namespace vergence::test
