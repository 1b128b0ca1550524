// The code in docs/hands.md.
#include <gtest/gtest.h>

#include <vergence/vergence.hpp>

namespace vergence {
namespace {

TEST(Hands, ABallFallsWhileNobodyTouchesTheControls) {
    App app;
    Scene scene;
    const Node level = scene.add_node({.mesh = scene.add(make_plane({9, 9}))});
    Rig rig(scene);
    Walker walker(rig);
    const auto add_ball = [&](float x) {
        return scene.add_node({.mesh = scene.add(make_sphere(0.05F)), .position = {x, 2, 1}});
    };
    const Node ball = add_ball(0), cap = add_ball(1), knob = add_ball(2), arm = add_ball(3);

    HandModels hands(rig, app.runtime());
    Physics physics(scene);
    physics.add_scenery(level);
    physics.add(ball, {.shape = BodyShape::sphere, .mass = 0.2F});
    Grabber grabber(rig, app.runtime(), {.physics = &physics, .walls = &walker.colliders()});
    grabber.add(ball);

    while (auto frame = app.next_frame()) {
        rig.update(*frame);
        walker.update(*frame);
        hands.update(*frame);
        grabber.update(*frame);
        physics.update(frame->delta);
        app.render(scene, rig);
    }
    physics.update(milliseconds(100));
    EXPECT_NEAR(physics.motion(ball).velocity.z, -0.981, 0.001);

    PushButton button(grabber, cap, {.travel = {0, 0, -0.015F}});
    Slider volume(grabber, knob, {.travel = {0.3F, 0, 0}});
    Lever gear(grabber, arm, {.axis = {1, 0, 0}, .swing = 60_deg, .stops = 3});

    const Frame idle;
    const Frame* frame = &idle;
    int score = 0;
    float loudness = 1;
    if (button.update(*frame)) ++score;
    if (volume.update()) loudness = volume.value();
    EXPECT_EQ(score, 0);
    EXPECT_EQ(loudness, 1);
}

}  // namespace
}  // namespace vergence
