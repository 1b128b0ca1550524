// Large groups are placed and culled by the GPU. Giving each object a mesh of its own sends the
// same scene through the CPU's code instead, which other tests check against independent sums.
#include <algorithm>
#include <random>

#include "render/studio.hpp"

namespace vergence::test {
namespace {

Mesh plain_sphere(float radius, int segments) {
    Mesh sphere = make_sphere(radius, segments);
    sphere.uv0.clear();
    return sphere;
}

// Returns the nodes, which hang from a sheared and mirrored chain or from nothing.
std::vector<Node> scatter(Scene& scene, bool shares_meshes) {
    std::minstd_rand random(7);
    const auto number = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const std::array meshes{plain_sphere(0.5F, 8), make_box({1, 0.3F, 0.6F}),
                            Mesh{.positions = {{1, 0, 0}, {2, 0, 0}, {1, 0, 1}}}};
    const std::array shared{scene.add(meshes[0]), scene.add(meshes[1]), scene.add(meshes[2])};
    const Node stretched = scene.add_node({.position = {1, 0, 0}, .scale = {-1.3F, 1, 0.8F}});
    const std::array parents{Node{},
                             scene.add_node({.rotation = rotation_y(30_deg), .parent = stretched})};
    std::vector<Node> nodes;
    for (int i = 0; i < 360; ++i) {
        const Vec3 place =
            rotate(Vec3{0, number(3, 9), number(-4, 4)}, rotation_z(degrees(number(0, 360))));
        nodes.push_back(scene.add_node(
            {shares_meshes ? shared[i % 3] : scene.add(meshes[i % 3]),
             scene.add(Material{.base_color = {number(0, 1), number(0, 1), 1},
                                .shading = Shading::diffuse}),
             Point<Parent>(place),
             rotation_x(degrees(number(0, 360))) * rotation_z(degrees(number(0, 360))),
             {number(0.5F, 1.5F), 1, number(0.5F, 1.5F)},
             parents[i % 2]}));
    }
    return nodes;
}

TEST(Throng, LooksAsTheSameObjectsDoOneByOneInEveryModeAndAfterMoves) {
    Studio studio;
    studio.wear("starvr-one");
    studio.size = {128, 96};
    studio.settings.lod_error = 0;
    studio.settings.shadows = true;
    studio.settings.mask = false;
    Scene singles;
    singles.environment() = studio.scene.environment();
    const std::array scenes{&studio.scene, &singles};
    const std::array nodes{scatter(studio.scene, true), scatter(singles, false)};
    Renderer other(studio.device);
    for (int round = 0; const StereoMode mode : stereo_modes) {
        ++round;
        for (std::size_t i = 0; i < 2; ++i) {
            for (std::size_t n = round; n < 360; n += 5)
                scenes[i]->set_rotation(nodes[i][n], rotation_y(degrees(n)));
            scenes[i]->set_position(scenes[i]->parent(nodes[i][1]),
                                    {0, 0, 0.3F * static_cast<float>(round)});
            scenes[i]->set_scale(nodes[i][round], {-2, 2, 2});
        }
        studio.look_from({0.5F, 0, 0}, degrees(100 * round), 10_deg, 20_deg);
        studio.settings.stereo = mode;
        other.set_settings(studio.settings);
        const Image expected = other.snapshot(singles, studio.viewpoint, studio.size);
        EXPECT_LT(count_of(expected, black), expected.pixels.size() * 4 / 5);
        EXPECT_LE(differing_share(studio.picture(), expected), 2 * same_picture) << round;
    }
}

// Nodes 0 to 7 are the only ones that are given children, and they get no parents.
void rearrange(Scene& scene, const std::vector<Node>& nodes, int round) {
    std::minstd_rand random(round + 1);
    const auto any_pose = [&](float reach) {
        const Quat turn = rotation_z(degrees(random() % 360)) * rotation_x(degrees(random() % 360));
        return Pose<Model, Parent>{Point<Parent>(rotate(Vec3{0, reach, 0}, turn)), turn};
    };
    const auto any_leaf = [&] { return nodes[8 + random() % (nodes.size() - 8)]; };
    // Every third round changes one kind of thing alone, so that nothing else covers for it.
    scene.set_pose(nodes[random() % 8], any_pose(3));
    if (round % 3 == 0) return;
    const auto run = std::span(nodes).subspan(8 + random() % 200, 70);
    std::vector<Pose<Model, Parent>> poses(run.size());
    std::ranges::generate(poses, [&] { return any_pose(7); });
    scene.set_poses(run, poses);
    for (int i = 0; i < 20; ++i) {
        const Node leaf = any_leaf();
        scene.set_parent(leaf, i % 4 == 0 ? Node{} : nodes[random() % 8]);
        scene.set_scale(any_leaf(), {0.5F, 1, i % 2 == 0 ? 2.0F : -1.0F});
    }
}

TEST(Throng, FollowsParentsScalesAndPosesFromFrameToFrame) {
    Studio studio;
    studio.size = {128, 128};
    studio.settings.lod_error = 0;
    studio.settings.shadows = true;
    Scene singles;
    singles.environment() = studio.scene.environment();
    const std::array nodes{scatter(studio.scene, true), scatter(singles, false)};
    Renderer other(studio.device, studio.settings);
    for (int round = 0; round < 10; ++round) {
        rearrange(studio.scene, nodes[0], round);
        rearrange(singles, nodes[1], round);
        const Image expected = other.snapshot(singles, studio.viewpoint, studio.size);
        EXPECT_LT(count_of(expected, black), expected.pixels.size() * 4 / 5);
        EXPECT_LE(differing_share(studio.picture(), expected), 2 * same_picture) << round;
    }
}

TEST(Throng, WhatLooksLargestIsDrawnFirstWhateverItsMesh) {
    // Of two surfaces at one depth, the later shows.
    Studio studio;
    const std::array meshes{studio.scene.add(make_quad({0.2F, 0.2F})),
                            studio.scene.add(make_quad({3, 3}))};
    const std::array paints{studio.scene.add(unlit({1, 0, 0})), studio.scene.add(unlit({0, 1, 0}))};
    for (int i = 0; i < 80; ++i) studio.scene.add_node({meshes[i % 2], paints[i % 2], {0, 2, 0}});
    EXPECT_EQ(studio.center(), red);
}

TEST(Throng, WallsAreDrawnLargestFirstThoughTheyHaveDetailLevels) {
    Studio studio;
    Mesh cube = make_box({1, 1, 1});
    cube.uv0.clear();
    const MeshId box = studio.scene.add(cube);
    // Their fronts are at one depth, where the later shows.
    for (const auto& [side, color] : {std::pair{0.25F, Color{1, 0, 0}}, {8.0F, Color{0, 1, 0}}}) {
        for (int i = 0; i < 20; ++i)
            studio.scene.add_node({box,
                                   studio.scene.add(unlit(color)),
                                   {0, 2 + side / 2, 0},
                                   {},
                                   Vec3{1, 1, 1} * side});
    }
    for (const StereoMode mode : stereo_modes) {
        studio.settings.stereo = mode;
        EXPECT_EQ(studio.center(), red);
    }
}

TEST(Throng, ANewNodeKeepsNothingOfTheOneWhoseSlotItTakes) {
    Studio studio;
    studio.size = {32, 32};
    studio.settings.occlusion = false;
    Scene& scene = studio.scene;
    const std::array squares{scene.add(make_quad()), scene.add(make_quad())};
    const std::array paints{scene.add(unlit({1, 0, 0})), scene.add(unlit({0, 1, 0}))};
    const std::array parents{Node{}, scene.add_node({.scale = {-1, 1, 1}}), scene.add_node()};
    scene.set_enabled(parents[2], false);
    // One square for each pixel.
    std::vector<Node> nodes(std::size_t{32} * 32);
    std::vector<Pixel> expected(nodes.size());
    std::minstd_rand random(3);
    for (int round = 0; round < 6; ++round) {
        for (Node& node : nodes) {
            if (node && random() % 3 == 0) scene.remove(std::exchange(node, {}));
        }
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (nodes[i]) continue;
            const std::size_t paint = random() % 2;
            const std::size_t parent = random() % 3;
            const std::size_t row = i / 32;
            const float x = static_cast<float>(i % 32) - 15.5F;
            nodes[i] = scene.add_node(
                {.mesh = squares[random() % 2],
                 .material = paints[paint],
                 .position = {parent == 1 ? -x : x, 16, 15.5F - static_cast<float>(row)},
                 .parent = parents[parent]});
            expected[i] = parent == 2 ? black : paint == 0 ? red : green;
        }
        ASSERT_TRUE(studio.picture().pixels == expected) << round;
    }
}

TEST(Throng, KeepsItsMembersAcrossPagesAsTheyComeAndGo) {
    Studio studio;
    studio.size = {72, 72};
    studio.settings.occlusion = false;
    // One square for each pixel.
    const MeshId square = studio.scene.add(make_quad());
    const MaterialId paint = studio.scene.add(unlit({1, 0, 0}));
    std::vector<Node> nodes;
    for (float z = -35.5F; z < 36; ++z) {
        for (float x = -35.5F; x < 36; ++x)
            nodes.push_back(studio.scene.add_node({square, paint, {x, 36, -z}}));
    }
    for (const std::size_t step : {7, 3, 2, 1}) {
        const Image picture = studio.picture();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            ASSERT_EQ(picture.pixels[i], studio.scene.contains(nodes[i]) ? red : black)
                << step << ": " << i;
            if (i % step == 0 && studio.scene.contains(nodes[i])) studio.scene.remove(nodes[i]);
        }
        EXPECT_EQ(studio.renderer.stats().triangles, 2 * count_of(picture, red));
    }
    EXPECT_EQ(count_of(studio.picture(), red), 0U);
}

TEST(Throng, WhatIsBehindIsCulledAndWhatOneEyeSeesIsDrawnOnce) {
    Studio studio;
    studio.wear("starvr-one");
    studio.settings.lod_error = 0;
    const MeshId box = studio.scene.add(make_box({0.1F, 0.1F, 0.1F}));
    for (int i = 0; i < 40; ++i) {
        for (const Angle around : {0_deg, 80_deg, 180_deg}) {
            studio.scene.add_node(
                {.mesh = box,
                 .position = Point<Parent>(
                     rotate(Vec3{0, 5.0F + static_cast<float>(i), 0}, rotation_z(around)))});
        }
    }
    studio.settings.stereo = StereoMode::instanced;
    studio.picture();
    EXPECT_EQ(studio.renderer.stats().triangles, 40U * 12 * (2 + 1));
}

TEST(Throng, DetailFallsWithDistanceAndDoesNotFlickerAtAThreshold) {
    Studio studio;
    studio.settings.occlusion = false;
    const MeshId ball = studio.scene.add(plain_sphere(1, 24));
    for (int i = 0; i < 40; ++i) studio.scene.add_node({.mesh = ball});
    const auto triangles_from = [&](float distance) {
        studio.look_from({0, -distance, 0});
        studio.picture();
        return studio.renderer.stats().triangles;
    };
    float distance = 3;
    const std::uint64_t near = triangles_from(distance);
    while (distance < 100 && triangles_from(distance) == near) distance *= 1.05F;
    const std::uint64_t far = triangles_from(distance);
    EXPECT_LT(far, near);
    EXPECT_EQ(triangles_from(distance / 1.05F), far);
    EXPECT_EQ(triangles_from(3), near);
}

}  // namespace
}  // namespace vergence::test
