#include <vergence/stereo/culler.hpp>

#include <map>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include <vergence/math/heading.hpp>

namespace vergence::test {
namespace {

struct Dice {
    float between(float low, float high) {
        return std::uniform_real_distribution(low, high)(engine);
    }
    Vec3 within(float reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Quat rotation() { return rotation_about(within(1), degrees(between(0, 360))); }

    std::minstd_rand engine{11};
};

// Two wide views canted outwards, which together span more than a half turn.
Viewpoint canted(const Pose<Head, World>& head) {
    const Tangents wide{-2.6F, 2.6F, -2, 1.4F};
    return {to_affine(head),
            {View{{{-0.04F, 0, 0}, rotation_z(24_deg)}, wide},
             View{{{0.04F, 0, 0}, rotation_z(-24_deg)}, wide}}};
}

// How far the point is outside the worst of the view's sides, by way of the eye's own space.
float outside(const Viewpoint& viewpoint, std::size_t view, const Point<World>& point) {
    const auto [x, forward, z] =
        point * inverse(viewpoint.head_to_world) * inverse(viewpoint.views[view].eye_to_head);
    const auto [left, right, down, up] = viewpoint.views[view].tangents;
    return std::max({(left * forward - x) / std::hypot(1.0F, left),
                     (x - right * forward) / std::hypot(1.0F, right),
                     (down * forward - z) / std::hypot(1.0F, down),
                     (z - up * forward) / std::hypot(1.0F, up)});
}

BatchList cull(Culler& culler, const Viewpoint& viewpoint, float tolerance = 0,
               const LateMargin& margin = {}) {
    BatchList list;
    culler.start_frame(viewpoint.head_to_world.position, tolerance);
    culler.cull(view_volumes(viewpoint, margin), list);
    return list;
}

std::map<std::uint32_t, Batch> batch_of_each(const BatchList& list) {
    std::map<std::uint32_t, Batch> found;
    for (const Batch& batch : list.batches) {
        for (std::uint32_t i = 0; i < batch.count; ++i) {
            EXPECT_TRUE(found.emplace(list.objects[batch.first + i], batch).second);
        }
    }
    return found;
}

TEST(Culler, ListsExactlyWhatAViewTouchesAsObjectsComeMoveAndGo) {
    Dice dice;
    Culler culler;
    for (std::uint32_t group = 0; group < 3; ++group)
        culler.set_group(group, {.levels = {{500, 0}, {100, 0.1F}}});
    std::map<std::uint32_t, Sphere<World>> objects;
    for (int frame = 0; frame < 80; ++frame) {
        for (int change = 0; change < (frame % 40 == 0 ? 3000 : 60); ++change) {
            const std::uint32_t object = dice.engine() % 3000;
            const Sphere<World> sphere{Point<World>(dice.within(50)), dice.between(0, 2)};
            if (objects.insert_or_assign(object, sphere).second) {
                culler.insert(object, object % 3, sphere);
            } else if (change % 2 == 0) {
                culler.move(object, sphere);
            } else {
                culler.erase(object);
                objects.erase(object);
            }
        }
        const Viewpoint viewpoint = canted({Point<World>(dice.within(30)), dice.rotation()});
        auto drawn = batch_of_each(cull(culler, viewpoint, 0.005F));
        for (const auto& [object, sphere] : objects) {
            const auto batch = drawn.extract(object);
            float nearest_gap = infinity<>;
            for (std::size_t view = 0; view < 2; ++view) {
                const float gap = outside(viewpoint, view, sphere.center) - sphere.radius;
                nearest_gap = std::min(nearest_gap, gap);
                if (gap > -1e-3F) continue;
                ASSERT_TRUE(batch && (batch.mapped().view == view ||
                                      batch.mapped().view == Batch::every_view));
                ASSERT_EQ(batch.mapped().group, object % 3);
                const float reach =
                    distance(sphere.center, viewpoint.head_to_world.position) - sphere.radius;
                ASSERT_TRUE(batch.mapped().level == 0 || 0.1F * sphere.radius <= 0.005F * reach);
            }
            ASSERT_FALSE(batch && nearest_gap > 1e-3F);
        }
        ASSERT_TRUE(drawn.empty());
    }
}

TEST(Culler, TheMarginKeepsWhatALateHeadSees) {
    Dice dice;
    Culler culler;
    culler.set_group(0, {});
    std::vector<Point<World>> points;
    for (std::uint32_t i = 0; i < 4000; ++i) {
        points.emplace_back(dice.within(i % 2 == 0 ? 0.5F : 40));
        culler.insert(i, 0, {points.back(), 0});
    }
    const LateMargin margin{3_deg, 0.02F};
    for (int trial = 0; trial < 20; ++trial) {
        const Pose<Head, World> head{{}, dice.rotation()};
        const Viewpoint late = canted({Point<World>(normalize(dice.within(1)) * 0.0199F),
                                       rotation_about(dice.within(1), 2.99_deg) * head.rotation});
        ASSERT_TRUE(is_within(margin, to_affine(head), late.head_to_world));
        ASSERT_FALSE(is_within({2.9_deg, 0.02F}, to_affine(head), late.head_to_world));
        ASSERT_FALSE(is_within({3_deg, 0.019F}, to_affine(head), late.head_to_world));
        const auto drawn = batch_of_each(cull(culler, canted(head), 0, margin));
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            ASSERT_TRUE(drawn.contains(i) ||
                        std::min(outside(late, 0, points[i]), outside(late, 1, points[i])) > 0);
        }
    }
}

TEST(Culler, ALargeMeshThatOneEyeSeesIsDrawnForThatEyeAlone) {
    Culler culler;
    culler.set_group(0, {.levels = {{5000, 0}}});
    culler.insert(0, 0, {{0, 5, 0}, 0.1F});
    culler.insert(1, 0, {{-5, 1, 0}, 0.1F});
    culler.insert(2, 0, {{5, 1, 0}, 0.1F});
    const auto drawn = batch_of_each(cull(culler, canted({})));
    EXPECT_EQ(drawn.at(0).view, Batch::every_view);
    EXPECT_EQ(drawn.at(1).view, 0);
    EXPECT_EQ(drawn.at(2).view, 1);
}

TEST(Culler, DetailDoesNotFlickerAtAThreshold) {
    Culler culler;
    culler.set_group(0, {.levels = {{100, 0}, {10, 0.1F}}});
    culler.insert(0, 0, {{}, 1});
    const auto level_from = [&](float away) {
        return cull(culler, canted({{0, -away, 0}}), 0.01F).batches.at(0).level;
    };
    float away = 5;
    while (level_from(away) == 0) away += 0.05F;
    EXPECT_NEAR(away, 12, 1);  // The error of 0.1 is a hundredth of the distance from 11 m on.
    for (int step = 0; step < 10; ++step)
        EXPECT_EQ(level_from(away + (step % 2 == 0 ? -0.5F : 0.5F)), 1);
    EXPECT_EQ(level_from(10.9F), 0);
}

TEST(Culler, OpaqueGoesNearToFarAndThenBlendedFarToNear) {
    Culler culler;
    for (std::uint32_t group = 0; group < 4; ++group)
        culler.set_group(group, {.blended = group >= 2});
    culler.insert(0, 0, {{0, 30, 0}, 1});
    culler.insert(1, 1, {{0, 3, 0}, 1});
    culler.insert(2, 2, {{0, 2, 0}, 1});
    culler.insert(3, 3, {{0, 4, 0}, 1});
    culler.insert(4, 2, {{0, 6, 0}, 1});
    const BatchList list = cull(culler, canted({}));
    EXPECT_EQ(list.objects, (std::vector<std::uint32_t>{1, 0, 4, 3, 2}));
    EXPECT_EQ(list.opaque_batches, 2U);
}

TEST(Culler, AnObjectThatIsNotFiniteHidesNoOther) {
    Culler culler;
    culler.set_group(0, {});
    culler.insert(0, 0, {{std::nanf(""), infinity<>, 0}, 1});
    culler.insert(1, 0, {{0, 3, 0}, 1});
    EXPECT_TRUE(batch_of_each(cull(culler, canted({}))).contains(1));
}

}  // namespace
}  // namespace vergence::test
