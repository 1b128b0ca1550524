
#include <random>

#include "scene/scene_data.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

// One step at a time up the tree, with quaternions and not the matrices that the scene keeps.
Vec3 point_in_world(const Scene& scene, Node node, Vec3 point) {
    for (; node; node = scene.parent(node)) {
        const auto placement = scene.placement(node);
        point = rotate(point * placement.scale, placement.rotation) + placement.position.xyz();
    }
    return point;
}

bool is_under(const Scene& scene, Node node, Node ancestor) {
    while (node && node != ancestor) node = scene.parent(node);
    return static_cast<bool>(node);
}

TEST(Hierarchy, WorldTransformsFollowAnySequenceOfEdits) {
    std::minstd_rand random(7);
    const auto number = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
    Scene scene;
    std::vector<Node> nodes;
    for (int step = 0; step < 3000; ++step) {
        nodes.push_back(scene.add_node());
        const Node a = nodes[random() % nodes.size()];
        const Node b = nodes[random() % nodes.size()];
        scene.set_placement(a, {{number(), number(), number()},
                                normalize(Quat{number(), number(), number(), number()}),
                                {1 + number() / 9, -1, 1}});
        if (!is_under(scene, b, a)) scene.set_parent(a, step % 5 == 0 ? Node{} : b);
        if (step % 4 == 0) scene.remove(nodes[random() % nodes.size()]);
        std::erase_if(nodes, [&](Node node) { return !scene.contains(node); });
        ASSERT_EQ(scene.node_count(), nodes.size());
        if (step % 20 != 0) continue;
        for (const Node node : nodes) {
            const auto actual = Point<Model>{1, 2, 3} * scene.model_to_world(node);
            ASSERT_LT(length(actual.xyz() - point_in_world(scene, node, {1, 2, 3})), 1e-3F);
        }
    }
}

TEST(Hierarchy, OnlyWhatMovedIsReportedToTheRenderer) {
    Scene scene;
    const Node parent = scene.add_node();
    const Node child = scene.add_node({.parent = parent});
    scene.add_node();
    SceneData& data = scene.data();
    EXPECT_FALSE(data.start_reading(0));
    EXPECT_EQ(data.nodes.changes().count(), 3U);
    const std::uint64_t ticket = data.finish_reading();

    scene.set_position(child, {1, 0, 0});
    scene.set_position(parent, {1, 0, 0});
    EXPECT_TRUE(data.start_reading(ticket));
    std::vector<std::uint32_t> changed;
    data.nodes.changes().for_each([&](std::uint32_t index) { changed.push_back(index); });
    EXPECT_EQ(changed, (std::vector{parent.index, child.index}));
    EXPECT_TRUE(data.start_reading(data.finish_reading()));
    EXPECT_EQ(data.nodes.changes().count(), 0U);
}

TEST(Hierarchy, ManyPosesAreSetTogetherOrNotAtAll) {
    Scene scene;
    const Node parent = scene.add_node();
    const Node child = scene.add_node({.parent = parent});
    const std::array<Pose<Model, Parent>, 2> poses{{{{1, 0, 0}}, {{0, 2, 0}}}};
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "null",
                           [&] { scene.set_poses(std::array{child, Node{}}, poses); }));
    EXPECT_EQ(scene.model_to_world(child).position, Point<World>{});
    scene.set_poses(std::array{child, parent}, poses);
    EXPECT_EQ(scene.model_to_world(child).position, (Point<World>{1, 2, 0}));
}

TEST(Hierarchy, AHundredThousandDeepNeedsNoStack) {
    Scene scene;
    const Node root = scene.add_node();
    Node leaf = root;
    for (int i = 0; i < 100'000; ++i)
        leaf = scene.add_node({.position = {1, 0, 0}, .parent = leaf});
    EXPECT_EQ(scene.model_to_world(leaf).position.x, 100'000);
    scene.remove(root);
    EXPECT_EQ(scene.node_count(), 0U);
}

TEST(Hierarchy, ChildrenKeepTheirOrderAndAreFoundByName) {
    Scene scene;
    const Node root = scene.add_node();
    const Node a = scene.add_node({.parent = root, .name = "twin"});
    const Node b = scene.add_node({.parent = root});
    const Node c = scene.add_node({.parent = root, .name = "twin"});
    scene.remove(b);
    EXPECT_EQ(scene.children(root), (std::vector{a, c}));
    EXPECT_EQ(scene.find("twin"), a);
    EXPECT_EQ(scene.find("twin", c), c);
    EXPECT_FALSE(scene.find("nobody"));
}

TEST(Hierarchy, AWorldPoseIsReachedUnderATurnedAndScaledParent) {
    Scene scene;
    const Node parent =
        scene.add_node({.position = {1, 2, 3}, .rotation = rotation_x(70_deg), .scale = {2, 2, 2}});
    const Node node = scene.add_node({.parent = parent});
    scene.set_world_pose(node, {{5, 0, 0}, rotation_z(90_deg)});
    EXPECT_LT(length(point_in_world(scene, node, {1, 0, 0}) - Vec3{5, 2, 0}), 1e-5F);
}

TEST(Hierarchy, MisuseIsANamedError) {
    Scene scene;
    const Node gone = scene.add_node();
    scene.remove(gone);
    const Node parent = scene.add_node();
    const Node child = scene.add_node({.parent = parent});
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "removed", [&] { scene.remove(gone); }));
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "null", [&] { scene.set_scale({}, {}); }));
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "another scene",
                           [&] { scene.remove(Scene().add_node()); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "under itself",
                           [&] { scene.set_parent(parent, child); }));
}

TEST(Assets, LiveUntilReleasedAndUnused) {
    Scene scene;
    auto image = std::make_shared<const Image>(Image::filled(1, 1));
    const TextureId texture = scene.add(Texture{image});
    EXPECT_EQ(scene.add(Texture{image}), texture);
    const MaterialId material = scene.add(Material{.normal_map = {texture}});
    const Node node = scene.add_node({.material = material});
    scene.release(texture);
    scene.release(texture);
    scene.release(material);
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "material", [&] { scene.release(material); }));
    EXPECT_EQ(scene.texture(texture).image, image);
    scene.remove(node);
    EXPECT_EQ(image.use_count(), 1);
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "texture", [&] { scene.texture(texture); }));
}

}  // namespace
}  // namespace vergence::test
