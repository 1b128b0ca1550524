// What the rig's corrections do to the pictures, and to what the runtime is told.
#include <vergence/gpu/target_images.hpp>
#include <vergence/render/renderer.hpp>
#include <vergence/testing/session.hpp>

#include "support/places.hpp"

namespace vergence {
namespace {

TEST(RigDrawing, AGiantInAGiantWorldSeesTheSame) {
    const auto picture = [](float scale, float world_scale) {
        testing::Session vr({.app = {.render_scale = 0.05}, .rig = {.world_scale = world_scale}});
        test::add_box(vr.scene, Vec3{-0.1F, 0.3F, 1.4F} * scale, Vec3{0.1F, 0.5F, 1.6F} * scale,
                      Color{1, 0, 0});
        vr.move_head({0.05F, 0, 1.6F}, {10_deg, -5_deg, 8_deg});
        return vr.picture();
    };
    const Image normal = picture(1, 1);
    EXPECT_LE(differing_share(normal, picture(10, 10)), 0.0005);
    EXPECT_GT(differing_share(normal, picture(10, 1)), 0.01);
}

TEST(RigDrawing, TheRuntimeIsToldThePoseWithoutRigOrScale) {
    testing::Session vr({.app = {.render_scale = 0.05},
                         .rig = {.world_scale = 10, .height_offset = 0.3F, .far_distance = 50},
                         .draw_every_frame = true});
    vr.rig.place({100, 0, 0}, 90_deg);
    vr.move_head({1, 2, 1.5F}, {.yaw = 20_deg});
    vr.step();
    const Submission& told = vr.simulator().last_submission().value();
    EXPECT_TRUE(test::is_at(told.head.position, {1, 2, 1.5F}));
    EXPECT_NEAR(test::yaw_of(told.head.rotation), 20, 0.01);
    EXPECT_EQ(told.views, vr.frame().views);
    EXPECT_EQ(told.near_distance, 0.05F);
    EXPECT_EQ(told.far_distance, 50);
}

TEST(RigDrawing, DepthDecodesToRealMetresAtAnyWorldScale) {
    const gpu::Device device;
    Renderer renderer(device);
    const gpu::TargetImages images(device, {renderer.target_layout(), {32, 32}},
                                   VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_D32_SFLOAT);
    for (const float scale : {0.1F, 1.0F, 10.0F}) {
        constexpr float near_distance = 0.1F, far_distance = 20;
        testing::Session vr({.rig = {.world_scale = scale,
                                     .near_distance = near_distance,
                                     .far_distance = far_distance}});
        test::add_box(vr.scene, Vec3{-9, 2, -9} * scale, Vec3{9, 3, 9} * scale, Color{});
        vr.step();
        renderer.record(vr.scene, vr.rig.viewpoint(), images.targets());
        renderer.submit(vr.scene, vr.rig.viewpoint().head_to_world);
        const float depth = gpu::read_depth(device, images.targets()).at(16, 16);
        EXPECT_NEAR(1 / (depth / near_distance + (1 - depth) / far_distance), 2, 1e-3) << scale;
    }
    renderer.wait_idle();
}

}  // namespace
}  // namespace vergence
