// The code of docs/maths.md and docs/conventions.md, with what it should give.
#include <gtest/gtest.h>

#include <vergence/bulk/cull.hpp>
#include <vergence/bulk/table.hpp>
#include <vergence/math/interop/openvr.hpp>
#include <vergence/math/math.hpp>

using namespace vergence;

namespace {

struct Cockpit : Space<> {};
struct Level : Space<axes::unreal> {};

TEST(Maths, SpacesAndCameras) {
    Pose<Cockpit, World> cockpit_to_world{{0, 5, 1}, rotation_z(90_deg)};
    Point<World> lever = Point<Cockpit>{0.3F, 0.4F, 0} * cockpit_to_world;
    Point<Level> exported = convert<Level>(lever);
    EXPECT_LT(distance(exported, Point<Level>{530, -40, 100}), 0.01);

    auto world_to_clip =
        *look_at(Point<World>{0, -3, 2}, lever) *
        *perspective<Camera>(Tangents::from_vertical(60_deg, 1.5F), 0.1F, infinity<>, vulkan_clip);
    const Point<Clip> seen = *(lever * world_to_clip).divided();
    EXPECT_NEAR(std::hypot(seen.x, seen.y), 0, 1e-5);
}

TEST(Maths, Culling) {
    const Point<World> head_position{0, 0, 1.6F};
    const auto facing = [](float x) {
        return frustum_of(*look_at(Point<World>{}, Point<World>{x, 1, 0}) *
                          *perspective<Camera>(Tangents::from_vertical(100_deg, 1), 0.1F, 100));
    };
    const Frustum<World> left_frustum = facing(-1), right_frustum = facing(1);
    const std::vector<Sphere<World>> my_spheres{{{-5, 5, 1}, 0.1F}, {{0, 5, 1}, 0.1F}};
    std::vector<std::uint8_t> masks(2);

    bulk::Table<Sphere<World>> spheres(my_spheres);
    bulk::CullViews<World> views(head_position);
    views.add(left_frustum);
    views.add(right_frustum);
    bulk::cull(spheres, views, masks);
    EXPECT_EQ(masks, (std::vector<std::uint8_t>{1, 3}));
}

/// Laid out as OpenVR's `HmdMatrix34_t` is.
struct Matrix34 {
    float m[3][4];
};

TEST(Conventions, FromOpenVr) {
    const Matrix34 device_to_tracking{{{1, 0, 0, 0}, {0, 1, 0, 1.6F}, {0, 0, 1, 0}}};
    const Matrix34 eye_transform{{{1, 0, 0, -0.03F}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const float left = -1, right = 1, top = -1, bottom = 1;

    auto head_to_stage = from_openvr<Pose<Head, Stage>>(device_to_tracking);
    auto eye_to_head = from_openvr<Pose<Eye, Head>>(eye_transform);
    auto eye_to_clip = *perspective<Eye>(from_openvr({left, right, top, bottom}), 0.1F, 30);
    auto stage_to_clip = inverse(head_to_stage) * inverse(eye_to_head) * eye_to_clip;
    EXPECT_NEAR((Point<Stage>{0.97F, 2, 1.6F} * stage_to_clip).divided()->x, 0.5, 1e-5);
}

}  // namespace
