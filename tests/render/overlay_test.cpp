#include <vergence/render/interop/vulkan.hpp>

#include "render/studio.hpp"
#include "shaders/smear.hpp"
#include "shaders/upper_half.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

TEST(Overlays, LinesAreHiddenByWhatIsInFront) {
    Studio studio;
    studio.add_card(unlit({0, 0, 1}));
    studio.scene.overlays().lines.push_back({{-9, 4, 0.0625F}, {9, 4, 0.0625F}, {1, 0, 0}});
    EXPECT_EQ(count_of(studio.picture(), red), 32U);
}

TEST(Overlays, ParticlesAreSortedOrAdded) {
    Studio studio;
    const TextureId sprite = studio.scene.add(Texture{image_of(1, {white})});
    auto& groups = studio.scene.overlays().particles;
    groups = {{{{{0, 1, 0}, 0.5F, {1, 0, 0}}, {{0, 2, 0}, 2, {0, 0, 1}}}, sprite}};
    EXPECT_EQ(count_of(studio.picture(), red), 16U * 16);
    EXPECT_EQ(count_of(studio.picture(), blue), 32U * 32 - 16 * 16);
    groups[0].additive = true;
    groups[0].texture = {};
    EXPECT_EQ(studio.center(), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(studio.picture().at(17, 17), black);  // The disc leaves the corners.
}

// The eye is turned back by as much as the head turns, so only what follows the head can change.
TEST(Overlays, BillboardsAndParticlesFaceTheHeadAndHoldStillAsItTurns) {
    Studio studio;
    const Node label =
        studio.add(make_quad({2, 1}), unlit({1, 0, 0}), {0, 2, 0}, rotation_z(80_deg));
    studio.scene.set_billboard(label, Billboard::upright);
    studio.scene.overlays().particles = {
        {{{{1, 2, 1.2F}, 0.6F}}, studio.scene.add(Texture{image_of(1, {green})})}};
    const Image level = studio.picture();
    EXPECT_EQ(count_of(level, red), 32U * 16);
    EXPECT_GT(count_of(level, green), 50U);
    studio.look_from({}, 30_deg, 0_deg, 40_deg);
    studio.viewpoint.views[0].eye_to_head.rotation =
        inverse(rotation_z(30_deg) * rotation_y(40_deg));
    EXPECT_EQ(differing_share(studio.picture(), level), 0);

    studio.viewpoint.views[0] = {};
    studio.look_from({2, 2, 0}, 90_deg);
    EXPECT_EQ(count_of(studio.picture(), red), 32U * 16);
}

TEST(Overlays, AHighlightOutlinesANodesChildrenAndLeavesThemAsTheyAre) {
    Studio studio;
    const Node holder = studio.scene.add_node();
    studio.scene.set_parent(studio.add_card(unlit({0, 0, 1})), holder);
    studio.add(make_quad({0.25F, 0.25F}), unlit({1, 0, 0}), {0.5F, 1, 0});
    studio.scene.set_highlight(holder, Color{0, 1, 0});
    const Image picture = studio.picture();
    EXPECT_EQ(count_of(picture, blue), 32U * 32 - 4 * 8);
    EXPECT_EQ(count_of(picture, red), 8U * 8);
    for (const auto& [x, y] : {std::pair{15, 32}, {32, 15}, {48, 20}, {32, 48}})
        EXPECT_EQ(picture.at(x, y), green);
    EXPECT_EQ(picture.at(12, 32), black);
    studio.scene.set_highlight(holder, std::nullopt);
    EXPECT_EQ(count_of(studio.picture(), green), 0U);
}

TEST(Overlays, TheVignetteIsCentredOnTheHeadNotOnACantedEye) {
    Studio studio;
    studio.scene.environment().background = Color{};
    studio.viewpoint.views[0].eye_to_head.rotation = rotation_z(20_deg);
    studio.scene.overlays().vignette = {1, 10_deg, 30_deg};
    studio.size = {65, 65};
    const Image picture = studio.picture();
    EXPECT_EQ(picture.at(44, 32), white);  // 20 degrees to the right.
    EXPECT_NEAR(picture.at(32, 32)[0], 188, 1);
    EXPECT_EQ(picture.at(25, 32), black);
}

TEST(RenderPaths, PassesRunInTheirOrderAndCanBeLeftOut) {
    Studio studio;
    studio.add_card(unlit({0, 0, 1}));
    const Pass paint{"paint", PassScope::stereo, Effect{&shaders::upper_half, {1, 0, 0}}};
    const Pass opaque{"opaque", PassScope::stereo, BuiltInPass::opaque};
    const Pass smear{"smear", PassScope::stereo, Effect{&shaders::smear, {}, {16}}};
    const auto picture_with = [&](const RenderPath& path) {
        studio.renderer.set_path(path);
        return studio.picture();
    };
    EXPECT_EQ(count_of(picture_with({paint, opaque}), blue), 32U * 32);
    EXPECT_EQ(count_of(picture_with({opaque, paint}), blue), 32U * 16);
    EXPECT_EQ(count_of(picture_with({}), black), 64U * 64);
    EXPECT_TRUE(is_near(picture_with({opaque, smear}).at(8, 32), {0, 0, 188, 255}));
    EXPECT_EQ(count_of(picture_with({smear, opaque}), blue), 32U * 32);
}

TEST(RenderPaths, ASharedPassRunsOnceAndAStereoOneReachesEveryView) {
    Studio studio;
    studio.viewpoint.views = {View{}, View{}};
    studio.add_card(unlit({0, 0, 1}));
    int shared_runs = 0;
    const VulkanPass clear_to_red = [](const VulkanPassContext& context) {
        const VkClearAttachment color{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{1, 0, 0, 1}}}};
        const VkClearRect all{{{}, {context.shape.image_size().width, 64}}, 0, 1};
        vkCmdClearAttachments(context.commands, 1, &color, 1, &all);
    };
    studio.renderer.set_path(
        {{"red", PassScope::stereo, clear_to_red},
         {"count", PassScope::shared, [&](const VulkanPassContext&) { ++shared_runs; }},
         {"opaque", PassScope::stereo, BuiltInPass::opaque}});
    for (const StereoMode mode : stereo_modes) {
        studio.settings.stereo = mode;
        const Image picture = studio.picture();
        EXPECT_EQ(count_of(picture, blue), 2U * 32 * 32);
        EXPECT_EQ(count_of(picture, red), 2U * 3 * 32 * 32);
    }
    EXPECT_EQ(shared_runs, 3);
}

TEST(RenderPaths, APassThatCannotRunIsRefusedByName) {
    Studio studio;
    const auto refuses = [&](const RenderPath& path, std::string_view words) {
        return fails_with(ErrorCode::bad_argument, words, [&] { studio.renderer.set_path(path); });
    };
    EXPECT_TRUE(
        refuses({{"sun", PassScope::stereo, BuiltInPass::shadows}}, "'sun' must be shared"));
    EXPECT_TRUE(refuses({{"blur", PassScope::stereo, Effect{}}}, "'blur' has no shader"));
    EXPECT_TRUE(refuses({{"mine", PassScope::shared, VulkanPass{}}}, "'mine' has no function"));
    EXPECT_TRUE(refuses({forward_path()[2], forward_path()[2]}, "repeats"));
}

}  // namespace
}  // namespace vergence::test
