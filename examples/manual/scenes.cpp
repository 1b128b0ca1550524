// The code of the manual's pages on applications, models and movement, with what it should give.
#include <gtest/gtest.h>

#include <vergence/testing/session.hpp>
#include <vergence/vergence.hpp>

namespace vergence {
namespace {

TEST(Models, LoadingAndAnimating) {
    testing::Session vr;
    Scene& scene = vr.scene;
    const Frame* frame = &vr.step(seconds(0.5));

    const Prefab fox = load_gltf("fox.gltf");
    const PrefabInstance one = scene.add(fox);
    scene.set_position(one.root, {0, 2, 0});
    animate(scene, one, find_animation(one, "Walk"), frame->time);
    EXPECT_LT(distance(scene.model_to_world(one.nodes[0]).position, Point<World>{0.5F, 2, 0}),
              0.01);

    const AnimationClip &walk = find_animation(one, "Walk"), &run = find_animation(one, "Run");
    const Duration time = seconds(0.5);
    animate(scene, one, walk, time);
    animate(scene, one, run, time, Playback::loop, 0.3F);
    EXPECT_FLOAT_EQ(scene.placement(one.nodes[0]).position.x, 0.7F * 0.5F + 0.3F * 1.5F);

    scene.remove(one.root);
    EXPECT_FALSE(scene.contains(one.nodes[0]));
}

TEST(Movement, KindsOfSurface) {
    testing::Session vr;
    const auto box_at = [&](float x) {
        return vr.scene.add_node({.mesh = vr.scene.add(make_box()), .position = {x, 5, 0}});
    };
    const Node pond = box_at(0), cliff = box_at(2), curtain = box_at(4);
    Walker walker(vr.rig);

    walker.colliders().add(pond, {.walkable = false});
    walker.colliders().add(cliff, {.climbable = true});
    walker.colliders().ignore(curtain);

    const auto top_at = [&](float x) { return walker.colliders().cast({x, 5, 2}, {x, 5, 0}); };
    EXPECT_FALSE(top_at(0).value().surface.walkable);
    EXPECT_TRUE(top_at(2).value().surface.climbable);
    EXPECT_FALSE(top_at(4));
}

TEST(Application, NamesOnlyTheOptionsThatItChanges) {
    App app({.name = "Hello", .headset = "index", .render = {.msaa = 2}});
    EXPECT_EQ(app.next_frame()->period, seconds(1.0 / load_headset("index").refresh_hz));
}

}  // namespace
}  // namespace vergence
