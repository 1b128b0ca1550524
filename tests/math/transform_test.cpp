#include <vergence/math/systems.hpp>

#include "support/close.hpp"

namespace vergence::test {
namespace {

struct Level : Space<axes::unreal> {};
struct Lens : Space<axes::opencv> {};

// The types add nothing to the numbers, and work at compile time.
static_assert(sizeof(Point<World>) == 12 && sizeof(Pose<Head, Stage>) == 28 && sizeof(Angle) == 4);
static_assert(sizeof(Vector<float, 3, Storage::registers>) == 16 &&
              alignof(Quaternion<float, Storage::registers>) == 16);
static_assert(std::is_trivially_copyable_v<Projection<Eye, Clip>>);
static_assert(convert<Level>(Point<World>{1, 2, 3}) == Point<Level>{200, 100, 300});
static_assert(find_system("unreal")->axes == axes::unreal && find_system("Unreal") == nullptr);

TEST(Transforms, GiveTheSameAtCompileTimeAsAtRunTime) {
    constexpr auto chain = [](Angle angle) {
        const auto world_to_clip = *look_at(Point<World>{1, -4, 2}, {}) *
                                   *perspective<Camera>(Tangents::from_vertical(angle, 2), 1, 9);
        const auto turn = rotation<World>(
            normalize(rotation_x(angle) * rotation_about(Vec3{1, 2, 3}, angle * 7)));
        return inverse(to_projection(decompose(to_affine(turn))) * world_to_clip);
    };
    constexpr auto folded = chain(50_deg);
    EXPECT_TRUE(close(chain(50_deg), folded));
}

TEST(Transforms, BuildersMovePointsAsTheirNamesSay) {
    const Point<World> point{1, 2, 3};
    EXPECT_EQ(point * translation<World>({10, 20, 30}), (Point<World>{11, 22, 33}));
    EXPECT_EQ(point * scaling<World>({2, 3, -1}), (Point<World>{2, 6, -3}));
    EXPECT_EQ(point * shear<World>(Axis::plus_x, Axis::plus_z, 2), (Point<World>{7, 2, 3}));
    EXPECT_TRUE(close(point * rotation<World>(rotation_x(90_deg)), {1, -3, 2}));
    EXPECT_TRUE(close(point * rotation<World>(rotation_y(90_deg)), {3, 2, -1}));
    EXPECT_TRUE(close(point * rotation<World>(rotation_z(90_deg)), {-2, 1, 3}));
    EXPECT_EQ(right_in<World> * translation<World>({10, 20, 30}), right_in<World>);
}

TEST(Transforms, AMirrorReversesSpinsThatLieInIt) {
    EXPECT_TRUE(close(AngularVelocity<World>{1, 2, 3} * scaling<World>({-2, 2, 2}), {1, -2, -3}));
    EXPECT_TRUE(close(Normal<World>{0.6F, 0.8F, 0} * scaling<World>({-2, 2, 2}), {-0.6F, 0.8F, 0}));
}

TEST(Transforms, ConvertingCommutesWithApplying) {
    const Pose<Head, World> pose{{1, 2, 3}, rotation_about(Vec3{1, 2, 3}, 50_deg)};
    const Point<Head> point{4, 5, 6};
    const auto expected = convert<Level>(point * pose);
    EXPECT_TRUE(close(convert<Level>(point) * convert<Level, Level>(pose), expected));
    EXPECT_TRUE(close(convert<Lens>(point) * convert<Lens, Level>(to_affine(pose)), expected));
    EXPECT_TRUE(close(convert<Lens>(point) * convert<Lens, World>(pose), point * pose));
    EXPECT_TRUE(close(point * pose * conversion<World, Level>(), expected));
    EXPECT_EQ(convert<Level>(forward_in<World>), (Direction<Level>{100, 0, 0}));
    EXPECT_EQ(convert<Level>(Normal<World>{0, 1, 0}), (Normal<Level>{1, 0, 0}));
    EXPECT_EQ(convert<Level>(AngularVelocity<World>{0, 0, 1}), (AngularVelocity<Level>{0, 0, -1}));
}

TEST(Transforms, CastsKeepTheMeaning) {
    const Placement<Model, World> placement{{1, 2, 3}, rotation_z(90_deg), {2, 2, 2}};
    EXPECT_TRUE(close(cast<float>(cast<double>(Point<Model>{1, 0, 0}) * cast<double>(placement)),
                      {1, 4, 3}));
    const column_vectors::Placement<World, Model> world_from_model = for_column_vectors(placement);
    EXPECT_TRUE(close(world_from_model * Point<Model>{1, 0, 0}, {1, 4, 3}));
    EXPECT_EQ(for_row_vectors(world_from_model), placement);
}

TEST(Projections, PutTheCornersOfTheViewOnTheCornersOfEveryClipSpace) {
    for (int bits = 0; bits < 8; ++bits) {
        const ClipConvention clip{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
        const float least = clip.depth_from_minus_one ? -1 : 0, top = clip.y_down ? -1 : 1;
        const Point<Clip> near_corner{-1, -top, clip.reversed_depth ? 1 : least},
            far_corner{1, top, clip.reversed_depth ? least : 1};
        const auto lands = [](Point<Eye> point, const auto& projection) {
            return (point * projection.value()).divided().value();
        };

        const auto cone = perspective<Eye>(Tangents{-1, 2, -3, 4}, 2, 10, clip);
        EXPECT_TRUE(close(lands({-2, 2, -6}, cone), near_corner));
        EXPECT_TRUE(close(lands({20, 10, 40}, cone), far_corner));
        const auto endless = perspective<Eye>(Tangents{-1, 2, -3, 4}, 2, infinity<>, clip);
        EXPECT_TRUE(close(lands({-2, 2, -6}, endless), near_corner));
        EXPECT_TRUE(close((Direction<Eye>{2, 1, 4} * *endless).divided().value(), far_corner));
        const auto box = orthographic<Eye>(Edges{-1, 2, -3, 4}, -2, 10, clip);
        EXPECT_TRUE(close(lands({-1, -2, -3}, box), near_corner));
        EXPECT_TRUE(close(lands({2, 10, 4}, box), far_corner));

        EXPECT_TRUE(close(frustum_of(*cone, clip).planes[4], {{0, 1, 0}, -2}));
        EXPECT_TRUE(close(frustum_of(*cone, clip).planes[5], {{0, -1, 0}, 10}));
        EXPECT_EQ(frustum_of(*endless, clip).planes[5].offset, infinity<>);
    }
}

TEST(Views, FaceTheirTargetInAnyAxesAndUnit) {
    const auto view = look_at(Point<Level>{0, 0, 100}, {0, 300, 100}).value();
    EXPECT_TRUE(close(Point<Level>{-50, 300, 200} * view, {0.5F, 1, 3}));
    const auto pose = pose_facing<Head>(Point<World>{1, 1, 0}, {0, 1, 1}).value();
    EXPECT_TRUE(close(to_heading(pose.rotation), {90_deg, 45_deg, 0_deg}));
}

TEST(Headings, TurnLeftLookUpAndTipTheRightEarDown) {
    EXPECT_TRUE(close(rotate(Vec3{0, 1, 0}, to_quaternion(Heading{.yaw = 90_deg})), {-1, 0, 0}));
    EXPECT_TRUE(close(rotate(Vec3{0, 1, 0}, to_quaternion(Heading{.pitch = 90_deg})), {0, 0, 1}));
    EXPECT_TRUE(close(rotate(Vec3{1, 0, 0}, to_quaternion(Heading{.roll = 90_deg})), {0, 0, -1}));
    for (const Heading heading :
         {Heading{170_deg, -80_deg, -120_deg}, Heading{-30_deg, 90_deg, 0_deg},
          Heading{30_deg, -90_deg, 0_deg}}) {
        EXPECT_TRUE(close(to_heading(to_quaternion(heading)), heading));
    }
}

TEST(Motion, SpinsAboutTheAxesOfTheRoomAndNotOfTheHead) {
    const Pose<Head, Stage> start{{1, 0, 0}, rotation_x(90_deg)};
    const Direction<Stage> velocity{0, 2, 0};
    const AngularVelocity<Stage> spin{0, 0, pi<>};
    const auto end = extrapolate(start, velocity, spin, milliseconds(500));
    EXPECT_TRUE(close(Point<Head>{1, 1, 0} * end, {1, 2, 1}));
    EXPECT_TRUE(close(velocity_between(start, end, seconds(0.5)), velocity));
    EXPECT_TRUE(close(angular_velocity_between(start, end, seconds(0.5)), spin));
    EXPECT_TRUE(
        close(interpolate(start, end, 0.25F), extrapolate(start, velocity, spin, seconds(0.125))));
}

}  // namespace
}  // namespace vergence::test
