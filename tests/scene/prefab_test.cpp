#include <vergence/scene/prefab.hpp>
#include <vergence/scene/shapes.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

Prefab textured_box_on_an_arm() {
    return {.name = "crane",
            .nodes = {{.name = "arm", .placement = {.position = {0, 0, 2}}},
                      {.name = "load",
                       .parent = 0,
                       .placement = {.position = {1, 0, 0}},
                       .mesh = 0,
                       .material = 0}},
            .meshes = {std::make_shared<const PreparedMesh>(make_box())},
            .textures = {{std::make_shared<const Image>(Image::filled(1, 1))}},
            .materials = {{.textures = {no_part, no_part, 0, no_part, no_part}}}};
}

TEST(Prefab, ItsNodesGoUnderOneRoot) {
    Scene scene;
    const Node parent = scene.add_node({.position = {0, 5, 0}});
    const PrefabInstance instance = scene.add(textured_box_on_an_arm(), parent);
    EXPECT_EQ(scene.children(parent), std::vector{scene.find("crane")});
    EXPECT_EQ(scene.find("load", instance.root), instance.nodes.at(1));
    EXPECT_EQ(scene.model_to_world(instance.nodes[1]).position.xyz(), (Vec3{1, 5, 2}));
}

TEST(Prefab, InstancesShareAssetsWhichGoWithTheLastOfThem) {
    const Prefab prefab = textured_box_on_an_arm();
    Scene scene;
    const PrefabInstance first = scene.add(prefab), second = scene.add(prefab);
    const auto texture_of = [&](Node node) {
        return scene.material(scene.material_of(node)).normal_map.texture;
    };
    EXPECT_EQ(scene.mesh_of(first.nodes[1]), scene.mesh_of(second.nodes[1]));
    EXPECT_EQ(texture_of(first.nodes[1]), texture_of(second.nodes[1]));
    scene.remove(first.root);
    EXPECT_EQ(&scene.mesh(scene.mesh_of(second.nodes[1])), prefab.meshes[0].get());
    EXPECT_EQ(scene.texture(texture_of(second.nodes[1])).image, prefab.textures[0].image);
    scene.remove(second.root);
    EXPECT_EQ(prefab.meshes[0].use_count(), 1);
    EXPECT_EQ(prefab.textures[0].image.use_count(), 1);
}

TEST(Prefab, ABadOneLeavesNothingBehind) {
    Prefab prefab = textured_box_on_an_arm();
    Scene scene;
    prefab.nodes[1].light = 0;
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "node 1 of a prefab names light 0",
                           [&] { scene.add(prefab); }));
    prefab.lights.push_back({.intensity = -1});
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "intensity", [&] { scene.add(prefab); }));
    EXPECT_EQ(scene.node_count(), 0U);
    EXPECT_EQ(prefab.meshes[0].use_count(), 1);
}

TEST(Prefab, ItsBoundsAreThoseOfItsVerticesAndNotOfATurnedBox) {
    const Prefab prefab{.nodes = {{.placement = {.rotation = rotation_z(45_deg)}, .mesh = 0}},
                        .meshes = {std::make_shared<const PreparedMesh>(make_cylinder(1, 1, 8))}};
    EXPECT_NEAR(measure(prefab).bounds.max.x, 1, 1e-6F);
    EXPECT_EQ(measure(prefab).triangles, 32U);
}

class Animation : public ::testing::Test {
protected:
    /// Keys at 1 and 3 seconds, in a clip of 4.
    void add_channel(AnimatedProperty property, Interpolation interpolation,
                     std::vector<float> values) {
        using Numbers = const std::vector<float>;
        clip.channels.push_back({0, property, interpolation,
                                 std::make_shared<Numbers>(Numbers{1, 3}),
                                 std::make_shared<Numbers>(std::move(values))});
    }

    Placement<Model, Parent> at(double time, Playback playback = Playback::loop, float weight = 1) {
        animate(scene, instance, clip, seconds(time), playback, weight);
        return scene.placement(instance.nodes[0]);
    }

    Scene scene;
    PrefabInstance instance = scene.add(textured_box_on_an_arm());
    AnimationClip clip{.duration = seconds(4)};
};

TEST_F(Animation, LoopsOrHoldsItsEnds) {
    add_channel(AnimatedProperty::position, Interpolation::linear, {10, 0, 0, 30, 0, 0});
    EXPECT_EQ(at(0.5).position.x, 10);
    EXPECT_EQ(at(1.5).position.x, 15);
    EXPECT_EQ(at(4'000'001.5).position.x, 15);
    EXPECT_EQ(at(-1.5).position.x, 25);
    EXPECT_EQ(at(5.5, Playback::once).position.x, 30);
    EXPECT_EQ(at(-1.5, Playback::once).position.x, 10);
    EXPECT_EQ(at(3, Playback::once, 0.25F).position.x, 15);
}

TEST_F(Animation, AStepChangesAtItsKeyAndLeavesOtherPropertiesAlone) {
    add_channel(AnimatedProperty::scale, Interpolation::step, {2, 2, 2, 5, 5, 5});
    EXPECT_EQ(at(2.999).scale.x, 2);
    EXPECT_EQ(at(3).scale.x, 5);
    EXPECT_EQ(at(3).position.z, 2);
}

TEST_F(Animation, ASplineReproducesACubic) {
    // The values and slopes of t cubed.
    add_channel(AnimatedProperty::morph_weights, Interpolation::cubic_spline, {0, 1, 3, 27, 27, 0});
    for (const float time : {1.0F, 1.3F, 2.0F, 2.9F}) {
        at(time);
        EXPECT_NEAR(scene.morph_weights(instance.nodes[0])[0], time * time * time, 1e-4F);
    }
}

TEST_F(Animation, RotationsTurnSteadilyTheShortWayRound) {
    for (const float half_angle : {0.05F, 1.2F}) {
        for (const float sign : {1.0F, -1.0F}) {
            clip.channels.clear();
            add_channel(
                AnimatedProperty::rotation, Interpolation::linear,
                {0, 0, 0, 1, 0, 0, sign * std::sin(half_angle), sign * std::cos(half_angle)});
            const Quat rotation = at(1.5).rotation;
            EXPECT_NEAR(std::atan(rotation.z / rotation.w), half_angle / 4, 1e-5F);
        }
    }
}

TEST_F(Animation, ASteadyFrameAllocatesNothing) {
    add_channel(AnimatedProperty::rotation, Interpolation::linear, {0, 0, 0, 1, 1, 0, 0, 0});
    add_channel(AnimatedProperty::morph_weights, Interpolation::linear, {0, 0, 1, 1});
    EXPECT_GT(allocations_in([&] { at(1.1); }), 0U);
    EXPECT_EQ(allocations_in([&] { at(1.2); }), 0U);
}

TEST_F(Animation, MisuseIsNamed) {
    instance.animations.push_back(std::make_shared<const AnimationClip>(AnimationClip{"walk"}));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "no animation 'run'; the model has 'walk'",
                           [&] { find_animation(instance, "run"); }));
    add_channel(AnimatedProperty::scale, Interpolation::linear, {1, 1, 1});
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "3 values do not fit", [&] { at(0); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "finite time", [&] { at(infinity<double>); }));
    scene.remove(instance.root);
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "not in the scene", [&] { at(0); }));
}

}  // namespace
}  // namespace vergence::test
