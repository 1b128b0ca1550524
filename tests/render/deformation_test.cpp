#include "render/studio.hpp"

namespace vergence::test {
namespace {

// The top edge follows the second joint, and the bottom edge half of each.
Mesh skinned_card() {
    Mesh card = make_quad({2, 2});
    for (const Vec3& position : card.positions) {
        card.joints.push_back({0, 1});
        card.weights.push_back(position.z > 0 ? Vec4{0, 1} : Vec4{0.5F, 0.5F});
    }
    return card;
}

TEST(Deformation, JointsPlaceASkinnedMeshWhereverItsNodeIs) {
    Studio studio;
    Scene& scene = studio.scene;
    const Node node = studio.add(skinned_card(), unlit({1, 0, 0}), {0, -50, 0});
    const Node hip = scene.add_node({.position = {0, 2, 0}});
    const Node neck = scene.add_node({.position = {0, 0, 1}, .parent = hip});
    scene.set_skin(node, scene.add(Skin{{hip, neck}, {{}, {.position = {0, 0, -1}}}}));
    EXPECT_EQ(count_of(studio.picture(), red), 32U * 32);
    scene.set_position(neck, {0, 0, 1.5F});
    const Image stretched = studio.picture();
    EXPECT_EQ(count_of(stretched, red), 32U * 36);
    EXPECT_EQ(stretched.at(32, 8), red);
    scene.set_scale(hip, {-1, 1, 1});
    EXPECT_EQ(studio.picture(), stretched);
}

TEST(Deformation, ManyCharactersShareOneDraw) {
    Studio studio;
    Scene& scene = studio.scene;
    const MeshId mesh = scene.add(skinned_card());
    const MaterialId material = scene.add(unlit({1, 0, 0}));
    for (int i = 0; i < 4; ++i) {
        const Node joint = scene.add_node({.position = {4.0F * static_cast<float>(i) - 6, 8, 0}});
        scene.set_skin(scene.add_node({mesh, material}), scene.add(Skin{{joint, joint}, {{}, {}}}));
    }
    EXPECT_EQ(count_of(studio.picture(), red), 4U * 8 * 8);
    EXPECT_EQ(studio.renderer.stats().draws, 1U);
}

TEST(Deformation, MorphTargetsAddUpAndCanBringAMeshIntoView) {
    Studio studio;
    Mesh card = make_quad({2, 2});
    card.morph_targets = {{std::vector<Vec3>(card.positions.size(), {0, 0, 40})}, {card.positions}};
    const Node node = studio.add(card, unlit({1, 0, 0}), {0, 2, -20});
    EXPECT_EQ(count_of(studio.picture(), red), 0U);
    studio.scene.set_morph_weights(node, std::array{0.5F, 0.0F});
    EXPECT_EQ(count_of(studio.picture(), red), 32U * 32);
    studio.scene.set_morph_weights(node, std::array{0.5F, -0.5F});
    EXPECT_EQ(count_of(studio.picture(), red), 16U * 16);
}

}  // namespace
}  // namespace vergence::test
