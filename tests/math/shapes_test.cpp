#include "support/close.hpp"

namespace vergence::test {
namespace {

constexpr Box<World> unit_box{{-1, -1, -1}, {1, 1, 1}};
constexpr Triangle<World> corner_triangle{{0, 0, 0}, {4, 0, 0}, {0, 0, 4}};

TEST(Rays, MeetShapesInUnitsOfTheirDirection) {
    const Ray<World> ray{{0.6F, -5, 0}, {0, 2, 0}};
    EXPECT_FLOAT_EQ(intersect(ray, Sphere<World>{{}, 1}).value(), 2.1F);
    EXPECT_EQ(intersect(ray, unit_box), 2);
    EXPECT_EQ(intersect(ray, *plane_through(Point<World>{0, 1, 0}, {0, 3, 0})), 3);
    EXPECT_EQ(intersect(ray, corner_triangle), 2.5F);
    EXPECT_EQ(intersect(Ray<World>{{1, 5, 1}, {0, -1, 0}}, corner_triangle), 5);
    EXPECT_EQ(point_at(ray, 2), (Point<World>{0.6F, -1, 0}));
}

TEST(Rays, MissWhatIsBehindBesideOrParallel) {
    for (const Ray<World> ray : {Ray<World>{{0, 5, 0}, {0, 1, 0}},
                                 Ray<World>{{3, -5, 3}, {1, 0, 0}}, Ray<World>{{0, 5, 0}, {}}}) {
        EXPECT_FALSE(intersect(ray, Sphere<World>{{}, 1}));
        EXPECT_FALSE(intersect(ray, unit_box));
        EXPECT_FALSE(intersect(ray, Plane<World>{{0, 1, 0}, 0}));
        EXPECT_FALSE(intersect(ray, corner_triangle));
    }
    EXPECT_FALSE(intersect(Ray<World>{{3, -5, 3}, {0, 1, 0}}, corner_triangle));
    EXPECT_FALSE(intersect(Ray<World>{{-5, 0, 0}, {1, 1, 0}}, unit_box));
    EXPECT_FALSE(intersect(Ray<World>{}, Box<World>{}));
    EXPECT_FALSE(intersect(Ray<World>{{0, -1, 0}}, Triangle<World>{}));
}

TEST(Rays, HitFromInsideAlongAFaceAndFromFarAway) {
    EXPECT_EQ(intersect(Ray<World>{}, Sphere<World>{{}, 1}), 0);
    EXPECT_EQ(intersect(Ray<World>{}, unit_box), 0);
    EXPECT_EQ(intersect(Ray<World>{{1, -5, 1}}, unit_box), 4);
    EXPECT_TRUE(intersect(Ray<World>{}, Sphere<World>{{0.009F, 1e4F, 0}, 0.01F}));
    EXPECT_FALSE(intersect(Ray<World>{}, Sphere<World>{{0.011F, 1e4F, 0}, 0.01F}));
}

TEST(Rays, NeverSlipThroughASharedEdge) {
    const Point<World> a{0.1F, 7.3F, -0.7F}, b{1.3F, 6.9F, 2.1F}, eye{0.3F, 0.1F, 0.2F};
    for (int i = 1; i < 1000; ++i) {
        const Ray<World> ray{eye, lerp(a, b, static_cast<float>(i) / 1000) - eye};
        ASSERT_TRUE(intersect(ray, Triangle<World>{a, b, {-2, 7, 1}}) ||
                    intersect(ray, Triangle<World>{b, a, {3, 8, 0}}))
            << i;
    }
}

TEST(Shapes, FindTheirClosestPoints) {
    EXPECT_EQ(closest_point(unit_box, {5, 0.5F, -5}), (Point<World>{1, 0.5F, -1}));
    EXPECT_EQ(closest_point(Plane<World>{{0, 0, 1}, -2}, {1, 1, 9}), (Point<World>{1, 1, 2}));
    EXPECT_EQ(closest_point(corner_triangle, {1, 7, 1}), (Point<World>{1, 0, 1}));
    EXPECT_EQ(closest_point(corner_triangle, {4, 7, 4}), (Point<World>{2, 0, 2}));
    EXPECT_EQ(closest_point(corner_triangle, {9, 7, -1}), corner_triangle.b);
    EXPECT_EQ(closest_point(Triangle<World>{{}, {}, {2, 0, 0}}, {1, 1, 0}),
              (Point<World>{1, 0, 0}));
}

TEST(Shapes, OverlapWhenTheyTouch) {
    for (const float radius : {4.99F, 5.0F}) {
        const Sphere<World> sphere{{4, 5, 0}, radius};
        const bool touches = radius == 5;
        EXPECT_EQ(overlaps(sphere, unit_box), touches);
        EXPECT_EQ(overlaps(sphere, corner_triangle), touches);
        EXPECT_EQ(overlaps(sphere, Plane<World>{{0, 1, 0}, 0}), touches);
        EXPECT_EQ(overlaps(sphere, Sphere<World>{{4, -1, 0}, 1}), touches);
        EXPECT_EQ(overlaps(unit_box, Box<World>{{0, 6 - radius, 0}, {9, 9, 9}}), touches);
        EXPECT_EQ(contains(unit_box, {0, 0, 6 - radius}), touches);
    }
    EXPECT_FALSE(overlaps(Sphere<World>{{}, 1}, Box<World>{}));
    EXPECT_FALSE(overlaps(unit_box, Box<World>{}));
}

TEST(Shapes, MoveWithATransform) {
    const Placement<World, Stage> turn{{10, 0, 0}, rotation_z(45_deg), {2, 2, -1}};
    const float reach = 2 * std::sqrt(2.0F);
    EXPECT_TRUE(
        close(transformed(unit_box, turn), {{10 - reach, -reach, -1}, {10 + reach, reach, 1}}));
    EXPECT_TRUE(transformed(Box<World>{}, turn).is_empty());
    EXPECT_TRUE(close(transformed(Plane<World>{{0, 0, 1}, -2}, turn), {{0, 0, -1}, -2}));
}

TEST(Frusta, HoldWhatTheViewSees) {
    const auto west = transformed(frustum_of(*perspective<Eye>(Tangents{}, 1, infinity<>)),
                                  Pose<Eye, World>{{0, 0, 10}, rotation_z(90_deg)});
    EXPECT_TRUE(contains(west, Point<World>{-1e9F, 0, 10}));
    EXPECT_TRUE(contains(west, Point<World>{-5, 4.9F, 10}));
    EXPECT_FALSE(contains(west, Point<World>{-5, 5.1F, 10}));
    EXPECT_FALSE(contains(west, Point<World>{-0.9F, 0, 10}));
    EXPECT_TRUE(may_overlap(west, Sphere<World>{{-5, 6, 10}, 0.71F}));
    EXPECT_FALSE(may_overlap(west, Sphere<World>{{-5, 6, 10}, 0.7F}));
    EXPECT_TRUE(may_overlap(west, Box<World>{{-5, 4.9F, 9}, {0, 9, 11}}));
    EXPECT_FALSE(may_overlap(west, Box<World>{{-5, 5.1F, 9}, {0, 9, 11}}));
    EXPECT_FALSE(may_overlap(west, Box<World>{}));
}

}  // namespace
}  // namespace vergence::test
