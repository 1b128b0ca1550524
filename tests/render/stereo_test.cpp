#include <random>

#include <vergence/gpu/target_images.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/simulator/headset.hpp>

#include "render/studio.hpp"
#include "shaders/smear.hpp"
#include "support/property.hpp"

namespace vergence::test {
namespace {

void expect_each_eye_to_equal_a_mono_render(std::uint32_t msaa) {
    Studio studio;
    add_one_of_everything(studio);
    studio.size = {200, 160};
    studio.settings.msaa = msaa;
    studio.settings.shadows = true;
    studio.look_from({0.1F, 0, 0.2F}, 5_deg, -8_deg, 10_deg);
    RenderPath path = forward_path();
    path.insert(path.end() - 2, {"smear", PassScope::stereo, Effect{&shaders::smear, {}, {1}}});
    studio.renderer.set_path(path);

    const Headset headset = load_headset("index");
    studio.settings.stereo = StereoMode::two_pass;
    std::vector<Image> mono;
    for (std::size_t eye = 0; eye < 2; ++eye) {
        studio.viewpoint.views = {headset.views[eye]};
        studio.renderer.set_hidden_areas({&headset.hidden_areas[eye], 1});
        mono.push_back(studio.picture());
    }
    ASSERT_GT(differing_share(mono[0], mono[1]), 0.05);

    studio.wear("index");
    for (const StereoMode mode : stereo_modes) {
        studio.settings.stereo = mode;
        const Image picture = studio.picture();

        for (std::uint32_t eye = 0; eye < 2; ++eye) {
            EXPECT_LE(differing_share(view_of(picture, eye, 2), mono[eye]), same_picture)
                << "mode " << static_cast<int>(mode) << " eye " << eye;
        }
    }
}

TEST(Stereo, EveryFeatureInEveryModeEqualsAMonoRender) {
    expect_each_eye_to_equal_a_mono_render(1);
}

TEST(Stereo, EveryFeatureInEveryModeEqualsAMonoRenderWithMsaa) {
    expect_each_eye_to_equal_a_mono_render(4);
}

TEST(Stereo, NothingCrossesTheSeam) {
    Studio studio;
    RenderPath path = forward_path();
    path.push_back({"smear", PassScope::stereo, Effect{&shaders::smear, {}, {9}}});
    studio.renderer.set_path(path);
    // The views look left, ahead and right, and only the middle one has anything to see.
    studio.viewpoint.views = {View{{{}, rotation_z(120_deg)}}, View{},
                              View{{{}, rotation_z(-120_deg)}}};
    studio.add(make_quad({6, 6}), unlit({1, 0, 0}), {0, 1, 0});
    studio.scene.overlays().lines.push_back({{-3, 0.9F, 0}, {3, 0.9F, 0}, {1, 0, 0}});
    studio.settings.culling = false;
    for (const StereoMode mode : stereo_modes) {
        for (const std::uint32_t msaa : {1, 4}) {
            studio.settings.stereo = mode;
            studio.settings.msaa = msaa;
            const Image picture = studio.picture();
            for (std::uint32_t view = 0; view < 3; ++view) {
                EXPECT_EQ(count_of(view_of(picture, view, 3), view == 1 ? red : black), 64U * 64);
            }
        }
    }
}

TEST(Stereo, FourViewsAgreeInEveryMode) {
    Studio studio;
    studio.viewpoint.views = {View{{{-0.03F, 0, 0}}}, View{{{0.03F, 0, 0}}},
                              View{{{-0.03F, 0, 0}}, {-0.3F, 0.2F, -0.3F, 0.2F}},
                              View{{{0.03F, 0, 0}}, {-0.2F, 0.3F, -0.3F, 0.2F}}};
    studio.add(make_torus(0.6F), {.shading = Shading::diffuse}, {0.2F, 2, 0}, rotation_x(70_deg));
    studio.settings.stereo = StereoMode::two_pass;
    const Image reference = studio.picture();
    EXPECT_GT(differing_share(view_of(reference, 2, 4), view_of(reference, 3, 4)), 0.05);
    for (const StereoMode mode : stereo_modes) {
        studio.settings.stereo = mode;
        EXPECT_LE(differing_share(studio.picture(), reference), same_picture);
    }
}

TEST(Stereo, CullingChangesNoPixel) {
    Studio studio;
    std::minstd_rand random(3);
    const auto number = [&](float reach) {
        return std::uniform_real_distribution(-reach, reach)(random);
    };
    Mesh unindexed{.positions = {{0, 0, 0}, {3, 0, 0}, {3, 1, 1}}};
    const std::array meshes{studio.scene.add(make_box({3, 0.3F, 0.3F})),
                            studio.scene.add(make_sphere(0.5F, 20)), studio.scene.add(unindexed)};
    // Turning under an uneven scale gives shear, and some are mirrored.
    const Node stretched = studio.scene.add_node({.scale = {2.5F, 1, -0.6F}});
    for (int i = 0; i < 300; ++i) {
        const MaterialId color =
            studio.scene.add(unlit({0.5F + number(0.5F), 0.5F + number(0.5F), 1}));
        studio.scene.add_node({meshes[i % 3],
                               color,
                               {number(14), number(14), number(14)},
                               normalize(Quat{number(1), number(1), number(1), number(1)}),
                               {1, 1, 1},
                               i % 2 == 0 ? stretched : Node{}});
    }
    studio.settings.lod_error = 0;
    std::uint64_t culled_triangles = 0;
    std::uint64_t all_triangles = 0;
    const auto names = headset_names();
    for (const StereoMode mode : stereo_modes) {
        studio.settings.stereo = mode;
        check_property(20, [&] {
            studio.wear(*rc::gen::elementOf(names));
            studio.look_from({any_between(-9, 9), any_between(-9, 9), any_between(-9, 9)},
                             degrees(any_between(-180, 180)), degrees(any_between(-90, 90)),
                             degrees(any_between(-180, 180)));
            studio.settings.culling = true;
            const Image culled = studio.picture();
            culled_triangles += studio.renderer.stats().triangles;
            studio.settings.culling = false;
            RC_ASSERT(differing_share(culled, studio.picture(), 0) == 0);
            all_triangles += studio.renderer.stats().triangles;
        });
    }
    EXPECT_LT(culled_triangles, all_triangles / 2);
}

TEST(Stereo, AllThatEitherEyeSeesIsDrawnWhereverTheHeadIs) {
    Studio studio;
    const auto eye = [](float side, Angle cant) {
        const Tangents left = Tangents::from_angles(-49_deg - 3 * cant, 37_deg, -45_deg, 45_deg);
        return View{{{0.03F * side, 0, 0}, rotation_z(cant * -side)},
                    side < 0 ? left : Tangents{-left.right, -left.left}};
    };
    const Node marker = studio.add(make_box({0.1F, 0.1F, 0.3F}), unlit({1, 0, 0}), {});
    for (const Angle cant : {0_deg, 11_deg}) {  // With the cant, the two span 186 degrees.
        studio.viewpoint.views = {eye(-1, cant), eye(1, cant)};
        for (const Point<World> head : {Point<World>{}, {40, -25, 3}, {-900, 600, 10}}) {
            for (const std::uint32_t view : {0, 1}) {
                studio.look_from(head, 70_deg);
                const Angle outwards = (47.5_deg + 4 * cant) * (view == 0 ? 1.0F : -1.0F);
                studio.scene.set_position(
                    marker, Point<Parent>(head.xyz() +
                                          rotate(Vec3{0, 3, 0}, rotation_z(70_deg + outwards))));
                const Image picture = studio.picture();
                EXPECT_GT(count_of(view_of(picture, view, 2), red), 0U);
                EXPECT_EQ(count_of(view_of(picture, 1 - view, 2), red), 0U);
            }
        }
    }
}

TEST(Stereo, AFarPointIsOneWorldRayInBothCantedEyes) {
    Studio studio;
    studio.size = {400, 64};
    studio.viewpoint.views = {View{{{-0.03F, 0, 0}, rotation_z(10_deg)}},
                              View{{{0.03F, 0, 0}, rotation_z(-10_deg)}}};
    // Its left edge is 5 degrees to the right of straight ahead.
    studio.add(make_quad({400, 400}), unlit({1, 0, 0}), {1000 * tan(5_deg) + 200, 1000, 0});
    const Image picture = studio.picture();
    for (const std::uint32_t view : {0, 1}) {
        std::uint32_t x = 0;
        while (x < 399 && picture.at(400 * view + x, 32) != red) ++x;
        EXPECT_NEAR(std::atan(x / 200.0 - 1) * 180 / pi<double> + (view == 0 ? -10 : 10), 5, 0.2);
    }
}

TEST(Stereo, TheMaskHidesItsShareAndNothingElse) {
    Studio studio;
    studio.size = {200, 200};
    studio.scene.environment().background = Color{};
    studio.scene.overlays().fade = {1, 0, 0, 1};
    studio.wear("quest3");
    const Image masked = studio.picture();
    EXPECT_NEAR(static_cast<double>(count_of(masked, black)) / 80'000, 0.1066, 0.002);
    EXPECT_EQ(count_of(masked, black) + count_of(masked, red), 80'000U);

    // One view's top left half, in a view that is wider to the left, and nothing of the other.
    const Tangents edges = studio.viewpoint.views[0].tangents;
    studio.renderer.set_hidden_areas(std::array{
        HiddenArea{{edges.left, edges.up}, {edges.right, edges.up}, {edges.left, edges.down}},
        HiddenArea{}});
    const Image changed = studio.picture();
    EXPECT_EQ(changed.at(95, 95), black);
    EXPECT_EQ(changed.at(105, 105), red);
    EXPECT_EQ(count_of(view_of(changed, 1, 2), red), 40'000U);
}

TEST(Stereo, SubmittedDepthDecodesToRealMetresAtAnyWorldScale) {
    Studio studio;
    studio.viewpoint.views = {View{}, View{}};
    const Node card = studio.add_card(unlit({}));
    for (const StereoMode mode : stereo_modes) {
        for (const auto& [msaa, scale] : {std::pair{1U, 1.0F}, {4U, 10.0F}}) {
            studio.renderer.set_settings({.stereo = mode, .msaa = msaa});
            studio.scene.set_placement(card, {{0, 2 * scale, 0}, {}, {scale, scale, scale}});
            studio.viewpoint.head_to_world =
                to_affine(Placement<Head, World>{.scale = {scale, scale, scale}});
            const gpu::TargetImages images(studio.device,
                                           {studio.renderer.target_layout(), studio.size, 2},
                                           VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_D32_SFLOAT);
            studio.renderer.record(studio.scene, studio.viewpoint, images.targets());
            studio.renderer.submit(studio.scene, studio.viewpoint.head_to_world);
            const auto depth = gpu::read_depth(studio.device, images.targets());
            EXPECT_NEAR(studio.viewpoint.near_distance / depth.at(96, 32), 2, 1e-4);
            EXPECT_EQ(depth.at(66, 2), 0);
        }
    }
}

TEST(Stereo, ALateHeadAndLateNodesAreDrawnWhereTheyEndedUp) {
    Studio studio;
    const Node card = studio.add_card(unlit({1, 0, 0}));
    studio.renderer.set_settings(studio.settings);
    const gpu::TargetImages images(studio.device,
                                   {studio.renderer.target_layout(), studio.size, 1});
    for (const Angle late_turn : {4_deg, 6_deg}) {
        studio.look_from({});
        studio.scene.set_position(card, {0, 2, 0});
        studio.renderer.record(studio.scene, studio.viewpoint, images.targets(), {}, {5_deg, 0.1F});
        studio.scene.set_position(card, {0, 2, 0.5F});
        studio.look_from({}, late_turn);
        const bool was_used = studio.renderer.submit(studio.scene, studio.viewpoint.head_to_world);
        EXPECT_EQ(was_used, late_turn < 5_deg);
        const Image drawn = gpu::read_color(studio.device, images.targets());
        if (!was_used) studio.look_from({});
        EXPECT_EQ(differing_share(drawn, studio.picture()), 0);
    }
}

}  // namespace
}  // namespace vergence::test
