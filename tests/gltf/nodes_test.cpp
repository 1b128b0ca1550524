#include "loading.hpp"

namespace vergence::test {
namespace {

/// Where a point of the node "probe" ends up. Both are in glTF's axes.
Vec3 probed(const GltfBuilder& file, const Vec3& point, Duration time = seconds(-1)) {
    Scene scene;
    const PrefabInstance instance = scene.add(load(file));
    if (time >= seconds(0))
        animate(scene, instance, *instance.animations.at(0), time, Playback::once);
    const auto moved =
        Point<Model>{point.x, -point.z, point.y} * scene.model_to_world(scene.find("probe"));
    return {moved.x, moved.z, -moved.y};
}

TEST(Nodes, ScaleThenRotationThenTranslationThenTheParent) {
    GltfBuilder file;
    file.add("nodes",
             "{'name':'probe','scale':[2,3,-4],'rotation':[0,2,0,2],'translation':[10,20,30]}");
    file.add("nodes", "{'children':[0],'translation':[0,0,100]}");
    // A quarter turn about Y takes (2, 3, -4) to (-4, 3, -2).
    EXPECT_TRUE(is_near(probed(file, {1, 1, 1}), {6, 23, 128}));
}

TEST(Nodes, AMatrixIsKeptEvenIfItMirrorsShearsOrFlattens) {
    const std::array<Vec3, 3> cases[] = {{{{0, 0, 2}, {0, 3, 0}, {-4, 0, 0}}},
                                         {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}},
                                         {{{1, 0, 0}, {0.5F, 1, 0}, {0.25F, -2, -1}}},
                                         {{{0, 0, 0}, {0, 0, 1}, {1, 1, 0}}},
                                         {{{0, 0, 0}, {0, 0, 0}, {0, 2, 0}}},
                                         {{{1, 2, 3}, {2, 4, 6}, {0, 1, 0}}},
                                         {}};
    for (const auto& [x, y, z] : cases) {
        GltfBuilder file;
        file.add(
            "nodes",
            fmt::format("{{'name':'probe','matrix':[{},{},{},0,{},{},{},0,{},{},{},0,7,8,9,1]}}",
                        x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z));
        EXPECT_TRUE(is_near(probed(file, {1, -2, 3}), x - y * 2 + z * 3 + Vec3{7, 8, 9}, 1e-4F));
    }
}

TEST(Nodes, FurtherPrimitivesAndInstancesBecomeChildren) {
    GltfBuilder file = with_triangle();
    file.accessor("VEC3", {0, 0, 0, 0, 0, 5});
    file.show(plain_primitive);
    EXPECT_EQ(load(file).nodes.size(), 1U);
    file.show("{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'mode':0}",
              ",'scale':[1,1,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'"
              "TRANSLATION':1}}}");
    const PrefabMeasures measures = measure(load(file));
    EXPECT_EQ(measures.triangles, 3U);
    EXPECT_EQ(measures.points, 6U);
    EXPECT_EQ(measures.bounds.min.y, -10);
}

TEST(Nodes, TheDefaultSceneIsTakenUnlessAnotherIsAskedFor) {
    GltfBuilder file;
    file.set("nodes", "[{'name':'a'},{'name':'b'}]");
    file.set("scenes", "[{'nodes':[0]},{'nodes':[1]}]");
    EXPECT_EQ(load(file).nodes.at(0).name, "a");
    file.set("scene", "1");
    EXPECT_EQ(load(file).nodes.size(), 1U);
    EXPECT_EQ(load(file).nodes.at(0).name, "b");
    EXPECT_EQ(decode_gltf(file.glb(), "", {.scene = 0}).nodes.at(0).name, "a");
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "no scene 2",
                           [&] { decode_gltf(file.glb(), "", {.scene = 2}); }));
}

TEST(Nodes, ASpotLightThatPointsDownInTheFileDoesSoInTheWorld) {
    GltfBuilder file;
    file.set("extensions",
             "{'KHR_lights_punctual':{'lights':[{'type':'spot','color':[1,0.5,0],"
             "'intensity':7,'range':3,'spot':{'innerConeAngle':0.25,'outerConeAngle':0.5}}]}}");
    file.add("nodes", "{'rotation':[-1,0,0,1],'extensions':{'KHR_lights_punctual':{'light':0}}}");
    const Prefab prefab = load(file);
    EXPECT_TRUE(is_near(rotate(Vec3{0, 1, 0}, prefab.nodes.at(0).placement.rotation), {0, 0, -1}));
    const Light& light = prefab.lights.at(prefab.nodes[0].light);
    EXPECT_EQ(light.type, LightType::spot);
    EXPECT_EQ(light.color, (Color{1, 0.5F, 0}));
    EXPECT_EQ((Vec4{light.intensity, light.range, light.inner_cone.radians(),
                    light.outer_cone.radians()}),
              (Vec4{7, 3, 0.25F, 0.5F}));
}

GltfBuilder skinned_point(std::uint8_t joint) {
    GltfBuilder file;
    file.accessor("VEC3", {1, 0, 0});
    file.accessor<std::uint8_t>("VEC4", {0, joint, 0, 0});
    file.accessor("VEC4", {0.5F, 0.5F, 0, 0});
    file.accessor("MAT4", {1, 0, 0, 0, 0,  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                           0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1});
    file.show("{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}",
              ",'skin':0,'translation':[50,0,0]");
    file.add("nodes", "{'children':[2]}");
    file.add("nodes", "{'translation':[0,6,0]}");
    file.add("skins", "{'joints':[1,2],'inverseBindMatrices':3}");
    return file;
}

TEST(Skins, JointsAloneMoveTheMeshEvenFromOutsideTheScene) {
    GltfBuilder file = skinned_point(1);
    // Half way between (1, 0, 0) and (0, 7, 4).
    EXPECT_TRUE(is_near(measure(load(file)).bounds.min.xyz(), {0.5F, -2, 3.5F}));
    file.add("scenes", "{'nodes':[0]}");
    EXPECT_TRUE(is_near(measure(load(file)).bounds.min.xyz(), {0.5F, -2, 3.5F}));
}

TEST(Skins, AJointOutOfRangeIsRefused) {
    EXPECT_TRUE(
        is_refused(skinned_point(2), "nodes[0]: its mesh names joint 2, but its skin has 2"));
}

TEST(Morphs, ANodesWeightsOverrideItsMeshsAndAnimateEveryPrimitive) {
    GltfBuilder file = with_triangle();
    file.accessor("SCALAR", {0, 2});
    const std::string primitive = "{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}";
    file.add("meshes", "{'weights':[0.5],'primitives':[" + primitive + "," + primitive + "]}");
    file.add("nodes", "{'mesh':0}");
    EXPECT_EQ(measure(load(file)).bounds.max.x, 1.5F);
    file.add("nodes", "{'mesh':0,'weights':[3]}");
    EXPECT_EQ(measure(load(file)).bounds.max.x, 4);

    file.add("animations",
             "{'name':'grow','samplers':[{'input':1,'output':1}],"
             "'channels':[{'sampler':0,'target':{'node':1,'path':'weights'}}]}");
    Scene scene;
    const PrefabInstance instance = scene.add(load(file));
    animate(scene, instance, find_animation(instance, "grow"), seconds(1.25));
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(scene.morph_weights(instance.nodes.at(i))[0], i < 2 ? 0.5F : 1.25F) << i;
    }
}

GltfBuilder animated(std::string_view path, std::string_view interpolation,
                     const std::vector<float>& values, const std::vector<float>& times = {0, 2}) {
    GltfBuilder file;
    file.accessor("SCALAR", times);
    file.accessor(path == "rotation" ? "VEC4" : "VEC3", values);
    file.add("nodes", "{'name':'probe'}");
    file.add("animations",
             fmt::format("{{'samplers':[{{'input':0,'output':1,'interpolation':'{}'}}],"
                         "'channels':[{{'sampler':0,'target':{{'node':0,'path':'{}'}}}}]}}",
                         interpolation, path));
    return file;
}

TEST(Animations, KeysAndSlopesAreInTheFilesAxes) {
    const auto half_way = [](const GltfBuilder& file) {
        return probed(file, {1, 1, 1}, seconds(1));
    };
    EXPECT_TRUE(
        is_near(half_way(animated("translation", "LINEAR", {0, 0, 0, 2, 4, 6})), {2, 3, 4}));
    EXPECT_TRUE(is_near(half_way(animated("scale", "STEP", {2, 3, 4, 9, 9, 9})), {2, 3, 4}));
    EXPECT_TRUE(
        is_near(half_way(animated("rotation", "LINEAR", {0, 0, 0, 1, 0, 0, 1, 0})), {-1, 1, 1}));
    // In the middle of a span, a leaving slope counts for an eighth of the span's length.
    EXPECT_TRUE(is_near(half_way(animated("translation", "CUBICSPLINE",
                                          {9, 9, 9, 0, 0, 0, 0, 4, 8, 0, 0, 0, 0, 0, 0, 9, 9, 9})),
                        {1, 2, 3}));
}

TEST(Animations, KeysThatDoNotFitTheirTimesAreRefused) {
    EXPECT_TRUE(
        is_refused(animated("scale", "CUBICSPLINE", {1, 1, 1, 1, 1, 1}),
                   "animations[0].samplers[0].output: it has 2 elements, but its 2 times need 6"));
    EXPECT_TRUE(
        is_refused(animated("scale", "LINEAR", {1, 1, 1, 1, 1, 1}, {2, 1}), "must not go back"));
}

TEST(Nodes, AHierarchyAHundredThousandDeepLoadsIsAddedAndIsRemoved) {
    constexpr int depth = 100'000;
    GltfBuilder file = with_triangle();
    for (int i = 1; i <= depth; ++i)
        file.add("nodes", fmt::format("{{'children':[{}],'translation':[1,0,0]}}", i));
    file.show(plain_primitive);
    const Prefab prefab = load(file);
    EXPECT_EQ(measure(prefab).bounds.min.x, depth);
    Scene scene;
    const PrefabInstance instance = scene.add(prefab);
    EXPECT_EQ(scene.model_to_world(instance.nodes.back()).position.x, depth);
    scene.remove(instance.root);
    EXPECT_EQ(scene.node_count(), 0U);
}

}  // namespace
}  // namespace vergence::test
