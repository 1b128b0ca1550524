#include "support/close.hpp"

namespace vergence::test {
namespace {

TEST(Degenerate, VectorsOfAnyLengthNormalize) {
    for (const float size : {1e-44F, 1e-30F, 1e-20F, 1.0F, 1e20F, 6e37F}) {
        EXPECT_TRUE(close(normalize(Vec3{size, 0, -size}), {std::sqrt(0.5F), 0, -std::sqrt(0.5F)}));
        EXPECT_TRUE(close(normalize(Quat{size, size, size, size}), {0.5F, 0.5F, 0.5F, 0.5F}));
        EXPECT_FLOAT_EQ(length(Vec3{3 * size, 4 * size, 0}), 5 * size);
    }
}

TEST(Degenerate, WhatHasNoDirectionGivesZeroOrTheIdentity) {
    for (const float bad : {0.0F, infinity<>, std::nanf("")}) {
        EXPECT_EQ(normalize(Vec3{bad, 0, 0}), Vec3{});
        EXPECT_EQ(normalize(Quat{bad, 0, 0, 0}), Quat{});
        EXPECT_EQ(to_quaternion(Mat3::identity() * bad), Quat{});
        EXPECT_EQ(rotation_about(Vec3{bad, 0, 0}, 30_deg), Quat{});
        EXPECT_EQ(rotation_between(Vec3{bad, 0, 0}, Vec3{0, 1, 0}), Quat{});
        EXPECT_EQ(rotation_between(Vec3{0, 1, 0}, Vec3{bad, 0, 0}), Quat{});
    }
    EXPECT_EQ(length(Vec3{}), 0);
    EXPECT_EQ(angle_between(Direction<World>{}, Direction<World>{-1, -1, -1}), 0_deg);
    EXPECT_EQ(slerp(Quat{0, 0, 0, 0}, Quat{0, 0, 0, 0}, 0.5F), Quat{});
    EXPECT_FALSE(plane_through(Point<World>{}, {}));
    EXPECT_EQ(normal_of(Triangle<World>{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}), Normal<World>{});
}

TEST(Degenerate, OppositeVectorsAreAHalfTurnApart) {
    for (const Vec3 from :
         {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, -1}, Vec3{0.3F, -0.5F, 0.7F}}) {
        for (const float miss : {0.0F, 1e-7F, 1e-6F, 1e-5F, 1e-3F}) {
            const Vec3 to = from * -3 + Vec3{miss, miss, 0};
            EXPECT_TRUE(close(rotate(normalize(from), rotation_between(from, to)), normalize(to)))
                << from << " " << miss;
        }
    }
}

TEST(Degenerate, SingularMatricesHaveNoInverse) {
    // In tenths, rounding leaves their determinants just off zero.
    EXPECT_FALSE(try_inverse(Mat2::from_rows(Vec2{1, 3}, Vec2{7, 21}) * 0.1F));
    EXPECT_FALSE(try_inverse(Mat3::from_rows(Vec3{1, 2, 3}, Vec3{4, 5, 6}, Vec3{7, 8, 9}) * 0.1F));
    EXPECT_FALSE(try_inverse(Mat4::from_rows(Vec4{1, 2, 3, 4}, Vec4{5, 6, 7, 8},
                                             Vec4{9, 10, 11, 12}, Vec4{13, 14, 15, 16}) *
                             0.1F));
    for (const float factor : {0.0F, 1e-30F, 1e30F, infinity<>, std::nanf("")}) {
        EXPECT_FALSE(try_inverse(Mat2::identity() * factor)) << factor;
        EXPECT_FALSE(try_inverse(Mat3::identity() * factor)) << factor;
        EXPECT_FALSE(try_inverse(Mat4::identity() * factor)) << factor;
    }
    const auto flat = scaling<Model, World>({1, 1, 0}) * translation<World>({1, 2, 3});
    EXPECT_FALSE(try_inverse(flat));
    EXPECT_EQ((Point<World>{4, 5, 6} * inverse(flat)), Point<Model>{});
    EXPECT_FALSE((Point<World>{4, 5, 6} * inverse(to_projection(flat))).divided());
}

TEST(Degenerate, TinyThinAndFarTransformsStillInvert) {
    const auto awkward = scaling<Model>({1e-6F, 1e-6F, 1e-9F}) *
                         rotation<Model, World>(rotation_x(30_deg)) *
                         translation<World>({1e6F, 0, 0});
    EXPECT_TRUE(
        close(Direction<Model>{1, 0, 0} * awkward * try_inverse(awkward).value(), {1, 0, 0}));
    const auto far = to_projection(Pose<Model, World>{{1e7F, -1e7F, 1e7F}, rotation_x(30_deg)});
    EXPECT_TRUE(try_inverse(far));
}

TEST(Degenerate, ZeroScalesDecomposeIntoWhatRebuildsThem) {
    for (int zeros = 0; zeros < 8; ++zeros) {
        const Vec3 scale{zeros & 1 ? 0.0F : 2, zeros & 2 ? 0.0F : -3, zeros & 4 ? 0.0F : 1e-20F};
        const auto affine = to_affine(
            Placement<Model, World>{{1, 2, 3}, rotation_about(Vec3{1, 2, 3}, 140_deg), scale});
        const auto parts = decompose(affine);
        EXPECT_TRUE(close(to_affine(parts), affine)) << scale;
        EXPECT_NEAR(length(parts.rotation.xyzw()), 1, 1e-6);
    }
}

TEST(Degenerate, OnlyARigidTransformIsAPose) {
    const Pose<Model, World> pose{{1, 2, 3}, rotation_x(30_deg)};
    EXPECT_TRUE(close(try_pose(to_affine(pose)).value(), pose));
    EXPECT_FALSE(try_pose(scaling<Model>({1, 1, -1}) * pose));
    EXPECT_FALSE(try_pose(scaling<Model>(1.01F) * pose));
    EXPECT_FALSE(try_pose(shear<Model>(Axis::plus_x, Axis::plus_y, 0.1F) * pose));
}

TEST(Degenerate, AViewNeedsATargetOffItsUpAxis) {
    const Point<World> eye{1, 2, 3};
    EXPECT_FALSE(look_at(eye, eye));
    EXPECT_FALSE(look_at(eye, {1, 2, 9}));
    EXPECT_FALSE(look_at(eye, {1, 9, 3}, {}));
    EXPECT_FALSE(look_at(eye, {2, 4, 6}, {0.1F, 0.2F, 0.3F}));
    EXPECT_FALSE(look_at(eye, {1, 2, 9}, {0, 0, 1}, {0, 0, -1}));
    EXPECT_FALSE(pose_facing<Head>(eye, {1, 2, 9}));
    for (const float size : {1e-25F, 1.0F, 1e25F}) {
        const auto steep =
            look_at(eye, {2.0001F, 4, 6}, Direction<World>{1, 2, 3} * size).value().linear;
        EXPECT_TRUE(close(steep * transpose(steep), Mat3::identity()));
    }
}

TEST(Degenerate, AProjectionNeedsAVolume) {
    const float nan = std::nanf("");
    for (const auto [near_distance, far_distance] :
         {Vec2{1, 1}, Vec2{2, 1}, Vec2{nan, 1}, Vec2{1, nan}, Vec2{infinity<>, infinity<>}}) {
        EXPECT_FALSE(perspective<Eye>(Tangents{}, near_distance, far_distance));
        EXPECT_FALSE(orthographic<Eye>(Edges{}, near_distance, far_distance));
    }
    EXPECT_FALSE(perspective<Eye>(Tangents{}, 0, 1));
    EXPECT_FALSE(orthographic<Eye>(Edges{}, 0, infinity<>));
    for (const Tangents edges :
         {Tangents{1, 1, -1, 1}, Tangents{1, -1, 1, -1}, Tangents{-1, infinity<>, -1, 1},
          Tangents{0, 1e-44F, -1, 1}, Tangents{-1, 1, nan, 1}}) {
        EXPECT_FALSE(perspective<Eye>(edges, 1, 2)) << edges;
        EXPECT_FALSE(orthographic<Eye>(Edges{edges.left, edges.right, edges.down, edges.up}, 1, 2))
            << edges;
    }
    for (const Angle angle : {0_deg, 180_deg, 400_deg, -60_deg}) {
        EXPECT_FALSE(perspective<Eye>(Tangents::from_horizontal(angle, 1), 1, 2)) << angle;
    }
    EXPECT_FALSE(perspective<Eye>(Tangents::from_horizontal(60_deg, 0), 1, 2));
    EXPECT_FALSE(perspective<Eye>(Tangents::from_vertical(60_deg, 0), 1, 2));
}

TEST(Degenerate, NoTimeGivesNoVelocity) {
    const Pose<Head, Stage> a, b{{1, 0, 0}, rotation_z(10_deg)};
    EXPECT_EQ(velocity_between(a, b, {}), Direction<Stage>{});
    EXPECT_EQ(angular_velocity_between(a, b, {}), AngularVelocity<Stage>{});
    EXPECT_TRUE(close(extrapolate(b, Direction<Stage>{}, AngularVelocity<Stage>{}, seconds(1)), b));
}

}  // namespace
}  // namespace vergence::test
