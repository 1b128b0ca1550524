#include <vergence/gpu/target_images.hpp>

#include "render/studio.hpp"

namespace vergence::test {
namespace {

// A slab 1 m above a floor, under a sun that puts its shadow 1 m to the left of it.
struct Yard : Studio {
    explicit Yard(const Direction<World>& offset = {}) {
        settings.shadows = true;
        scene.environment().sun.towards = {1, 0, 1};
        add(make_plane({200, 200}), {.shading = Shading::diffuse}, Point<Parent>(offset.xyz()));
        slab = add(make_plane({0.5F, 0.5F}), {.shading = Shading::diffuse},
                   Point<Parent>(offset.xyz() + Vec3{1, 0, 1}));
        look_from(Point<World>{0, 0, 1.5F} + offset, 0_deg, -90_deg);
    }

    const int shade = encoded(0.2);
    const int sunlit = encoded(0.2 + 0.8 / std::sqrt(2));
    Node slab;
};

TEST(Shadows, FallWhereTheSunPutsThemInEveryCascadeAndFollowChanges) {
    Yard yard;
    for (const float height : {1.5F, 6.0F, 30.0F}) {
        yard.look_from({0, 0, height}, 0_deg, -90_deg);
        yard.scene.set_placement(yard.slab, {{height, 0, height}, {}, {height, height, 1}});
        const Image picture = yard.picture();
        EXPECT_NEAR(yard.at(picture, {0.2F * height, 0.2F * height, 0})[0], yard.shade, 1);
        EXPECT_NEAR(yard.at(picture, {0.3F * height, 0, 0})[0], yard.sunlit, 1);
        // The floor does not shade itself anywhere.
        EXPECT_NEAR(static_cast<double>(count_of(picture, picture.at(0, 0))), 64 * 64 - 16 * 16,
                    70);
    }
    yard.scene.set_enabled(yard.slab, false);
    EXPECT_NEAR(yard.center()[0], yard.sunlit, 1);
    yard.scene.set_enabled(yard.slab, true);
    EXPECT_NEAR(yard.center()[0], yard.shade, 1);
    yard.scene.environment().sun.towards = {-1, 0, 1};
    EXPECT_NEAR(yard.center()[0], yard.sunlit, 1);
}

TEST(Shadows, AreDrawnOnceForBothEyesAndNotAgainUntilSomethingMoves) {
    Yard yard;
    yard.viewpoint.views = {View{{{-0.03F, 0, 0}}}, View{{{0.03F, 0, 0}}}};
    yard.picture();
    const std::uint64_t with_shadows = yard.renderer.stats().triangles;
    yard.picture();
    EXPECT_EQ(with_shadows - yard.renderer.stats().triangles,
              3U * 4);  // Two squares, three cascades.
}

TEST(Shadows, AreDrawnAgainOnlyWhereSomethingMovedAndLeaveNoTrace) {
    Yard yard;
    yard.size = {200, 200};
    yard.scene.environment().sun.towards = {1, 0.4F, 1};
    const MeshId box = yard.scene.add(make_box({0.1F, 0.1F, 0.1F}));
    std::array<Node, 60> boxes;
    for (float i = 0; Node & node : boxes) {
        node = yard.scene.add_node(
            {.mesh = box, .position = {2 * std::sin(i), 2 * std::cos(3 * i), 0.3F}});
        ++i;
    }
    const gpu::TargetImages images(yard.device, {yard.renderer.target_layout(), yard.size, 1});
    std::vector<Image> followed;
    const auto move_box = [&](float x, float step) {
        yard.scene.set_position(boxes[0], {x, 0.3F * step - 0.6F, 0.4F});
    };
    const auto move = [&](float step) {
        yard.scene.set_position(yard.slab, {1.5F, 0.3F * step - 0.4F, 1});
        yard.scene.set_enabled(boxes[1], step < 4);
        move_box(-0.5F, step);
    };
    yard.picture();
    const std::uint64_t with_whole_maps = yard.renderer.stats().triangles;
    for (float step = 0; step < 6; ++step) {
        // For one frame the box is drawn halfway to the slab, and not where it was recorded.
        move(step);
        yard.renderer.record(yard.scene, yard.viewpoint, images.targets());
        move_box(0.2F, step);
        yard.renderer.submit(yard.scene, yard.viewpoint.head_to_world);
        move_box(-0.5F, step);
        followed.push_back(yard.picture());
    }
    EXPECT_LT(yard.renderer.stats().triangles, with_whole_maps / 2);
    for (float step = 0; const Image& picture : followed) {
        move(step++);
        Renderer fresh(yard.device, yard.settings);
        EXPECT_EQ(
            differing_share(picture, fresh.snapshot(yard.scene, yard.viewpoint, yard.size), 0), 0)
            << step;
    }
}

TEST(Shadows, OutlastRepaintingButFollowWhatMovedWhileThePathLeftThemOut) {
    Yard yard;
    const Node box = yard.add(make_box(), {}, {0, 0, 1});
    yard.picture();
    yard.picture();
    const std::uint64_t without_shadows = yard.renderer.stats().triangles;
    yard.scene.replace(yard.scene.material_of(box), Material{.base_color = {1, 0, 0}});
    yard.picture();
    EXPECT_EQ(yard.renderer.stats().triangles, without_shadows);

    yard.renderer.set_path({{"opaque", PassScope::stereo, BuiltInPass::opaque}});
    yard.scene.set_position(box, {1, 0, 1});
    yard.picture();
    yard.renderer.set_path(forward_path());
    yard.picture();
    EXPECT_GT(yard.renderer.stats().triangles, without_shadows);
}

TEST(Shadows, ACutOutLetsTheSunThrough) {
    Yard yard;
    const Sampler blocky{.magnify = Filter::nearest};
    yard.scene.replace(
        yard.scene.material_of(yard.slab),
        {.shading = Shading::diffuse,
         .alpha_mode = AlphaMode::mask,
         .base_color_map = {yard.scene.add(Texture{image_of(2, {white, {}}), blocky})}});
    const Image picture = yard.picture();
    EXPECT_NEAR(yard.at(picture, {-0.12F, 0, 0})[0], yard.shade, 1);
    EXPECT_NEAR(yard.at(picture, {0.12F, 0, 0})[0], yard.sunlit, 1);
}

// Two fixed eyes look closely at a slanted edge while the head, which places the cascades, moves.
TEST(Shadows, EdgesHoldStillAndAgreeInBothEyesNearAndFarFromTheOrigin) {
    for (const Direction<World> offset : {Direction<World>{}, {1000, -1000, 0}}) {
        Yard yard(offset);
        yard.scene.set_rotation(yard.slab, rotation_z(10_deg));
        std::vector<Image> pictures;
        for (const float shake : {0.0F, 1.0F / 1024, -1.0F / 1024, 0.625F}) {
            const Point<World> head = Point<World>{shake, shake, 1.5F} + offset;
            yard.look_from(head);
            const View close{{{-0.25F - shake, -shake, -0.5F}, rotation_x(-90_deg)},
                             {-0.03F, 0.03F, -0.03F, 0.03F}};
            yard.viewpoint.views = {close, close};
            pictures.push_back(yard.picture());
            EXPECT_EQ(differing_share(pictures.back(), pictures.front(), 0.02), 0) << shake;
        }
        EXPECT_EQ(differing_share(view_of(pictures[0], 0, 2), view_of(pictures[0], 1, 2), 0.02), 0);
        EXPECT_NEAR(pictures[0].at(0, 32)[0], yard.sunlit, 1);
        EXPECT_NEAR(pictures[0].at(63, 32)[0], yard.shade, 1);
    }
}

}  // namespace
}  // namespace vergence::test
