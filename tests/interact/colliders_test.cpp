#include <random>

#include <vergence/interact/colliders.hpp>

#include "interact/nearest.hpp"
#include "support/places.hpp"

namespace vergence::test {
namespace {

TEST(Colliders, RaysMeetScaledAndMirroredMeshes) {
    Scene scene;
    const Node box =
        scene.add_node({.mesh = scene.add(make_box()), .position = {0, 5, 0}, .scale = {-1, 4, 1}});
    Colliders colliders(scene);
    colliders.add();
    const RayHit hit = colliders.cast({0.1F, 0, 0.2F}, {0.1F, 9, 0.2F}).value();
    EXPECT_EQ(hit.node, box);
    EXPECT_FLOAT_EQ(hit.distance, 3);
    EXPECT_TRUE(is_at(hit.normal, {0, -1, 0}));
    EXPECT_TRUE(hit.is_front);
    EXPECT_FALSE(colliders.cast({0, 5, 0}, {0, 9, 0}).value().is_front);
    EXPECT_FALSE(colliders.cast({0, 0, 0}, {0, 2.9F, 0}));
}

TEST(Colliders, FollowTheirNodesAmongThousands) {
    Scene scene;
    const MeshId mesh = scene.add(make_box());
    std::vector<Node> nodes(2000);
    for (float x = 0; Node & node : nodes)
        node = scene.add_node({.mesh = mesh, .position = {x += 2, 0, 0}});
    Colliders colliders(scene);
    colliders.add();
    Colliders others(scene);
    others.add(nodes[900]);
    const auto is_solid_at = [&](float y) {
        return colliders.cast({0, y, 2}, {0, y, 0}).has_value();
    };
    scene.set_position(nodes[900], {0, 10, 0});
    scene.set_poses(std::array{nodes[1000]}, std::array{Pose<Model, Parent>{{0, 20, 0}}});
    scene.set_parent(nodes[1], scene.add_node({.position = {-4, 30, 0}}));
    colliders.update();
    for (const float y : {10.0F, 20.0F, 30.0F}) EXPECT_TRUE(is_solid_at(y)) << y;
    others.update();
    EXPECT_TRUE(others.cast({0, 10, 2}, {0, 10, 0}));

    scene.set_position(scene.parent(nodes[1]), {-4, 40, 0});
    scene.set_scale(nodes[900], {1, 9, 1});
    colliders.update();
    EXPECT_FALSE(is_solid_at(30));
    EXPECT_TRUE(is_solid_at(40));
    EXPECT_TRUE(is_solid_at(14));
    scene.remove(nodes[1000]);
    scene.release(mesh);
    EXPECT_FALSE(is_solid_at(20));
}

TEST(Colliders, NoPairOfPointsIsNearerThanTheNearest) {
    std::mt19937 random(7);
    // On a coarse grid, so that parallel and degenerate cases come up.
    const auto point = [&] {
        const auto number = [&] { return static_cast<float>(random() % 5); };
        return Point<World>{number(), number(), number()};
    };
    constexpr int steps = 12;
    for (int trial = 0; trial < 300; ++trial) {
        const Point<World> a = point(), b = point();
        const Triangle<World> triangle{point(), point(), point()};
        float sampled = infinity<>;
        for (int index = 0; index < (steps + 1) * (steps + 1) * (steps + 1); ++index) {
            const auto share = [](int digits) {
                return static_cast<float>(digits % (steps + 1)) / steps;
            };
            const Point<World> inside = lerp(lerp(triangle.a, triangle.b, share(index)), triangle.c,
                                             share(index / (steps + 1)));
            sampled = std::min(
                sampled, distance(inside, lerp(a, b, share(index / (steps + 1) / (steps + 1)))));
        }
        const auto [on_line, on_triangle] = nearest_points(a, b, triangle);
        EXPECT_LE(distance(on_line, on_triangle), sampled + 1e-4F) << trial;
        EXPECT_GE(distance(on_line, on_triangle), sampled - 0.5F) << trial;
    }
}

}  // namespace
}  // namespace vergence::test
