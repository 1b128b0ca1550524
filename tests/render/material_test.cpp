#include "render/studio.hpp"
#include "shaders/striped.hpp"

namespace vergence::test {
namespace {

Pixel grey(double linear) {
    const auto byte = static_cast<std::uint8_t>(encoded(linear));
    return {byte, byte, byte, 255};
}

constexpr Sampler blocky{
    .magnify = Filter::nearest, .minify = Filter::nearest, .mipmaps = MipFilter::none};

TEST(Materials, UnlitColoursAreExactAndEncodedOnce) {
    Studio studio;
    studio.scene.environment().exposure = 3;
    studio.scene.environment().background = Color::from_srgb(10, 120, 250);
    Mesh card = make_quad({2, 2});
    card.colors.assign(card.positions.size(), {1, 0.5F, 1, 1});
    Material material = unlit({0.5F, 1, 1});
    material.base_color_map = {studio.scene.add(Texture{image_of(1, {{255, 255, 77, 255}})})};
    studio.add(card, material, {0, 2, 0});
    for (const std::uint32_t msaa : {1, 4}) {
        studio.settings.msaa = msaa;
        EXPECT_TRUE(is_near(studio.center(), {188, 188, 77, 255}));
        EXPECT_TRUE(is_near(studio.picture().at(0, 0), {10, 120, 250, 255}));
    }
}

TEST(Materials, DiffuseShadingIsAmbientPlusTheSunsCosineEvenWhenMirroredOrStretched) {
    Studio studio;
    studio.scene.environment().sun.towards = {0.6F, -0.8F, 0};
    const Node parent = studio.scene.add_node({.position = {0, 2, 0}});
    const Node card =
        studio.add(make_quad(), {.shading = Shading::diffuse}, {}, rotation_z(45_deg));
    studio.scene.set_parent(card, parent);
    EXPECT_TRUE(is_near(studio.center(), grey(0.2 + 0.8 * 1.4 / std::sqrt(2))));
    // Doubling and mirroring x takes the normal (1, -1) to (-1, -2).
    studio.scene.set_scale(parent, {-2, 1, 1});
    EXPECT_TRUE(is_near(studio.center(), grey(0.2 + 0.8 * 1.0 / std::sqrt(5))));
}

TEST(Materials, TheBackShowsOnlyIfDoubleSidedAndIsThenLitAsItsOwnSide) {
    Studio studio;
    studio.scene.environment().sun.towards = {0, -1, 0};
    Mesh bare = make_quad();
    bare.normals.clear();
    for (const Mesh& mesh : {make_quad(), bare}) {
        const Node card =
            studio.add(mesh, {.shading = Shading::diffuse}, {0, 2, 0}, rotation_z(180_deg));
        EXPECT_EQ(studio.center(), black);
        studio.scene.replace(studio.scene.material_of(card),
                             {.shading = Shading::diffuse, .double_sided = true});
        EXPECT_TRUE(is_near(studio.center(), white));
        studio.scene.remove(card);
    }
}

TEST(Materials, TexturesFollowTheirCoordinatesTransformAndWrap) {
    Studio studio;
    const auto quarters = image_of(2, {red, green, blue, white});
    Mesh mesh = make_quad({2, 2});
    for (const Vec2& uv : mesh.uv0) mesh.uv1.push_back({1 - uv.x, 1 - uv.y});
    const MaterialId id = studio.scene.material_of(studio.add(mesh, {}, {0, 2, 0}));
    const auto top_left_with = [&](TextureMap map, Wrap wrap = Wrap::repeat) {
        Sampler sampler = blocky;
        sampler.wrap_u = wrap;
        map.texture = studio.scene.add(Texture{quarters, sampler});
        studio.scene.replace(id, {.shading = Shading::unlit, .base_color_map = map});
        return studio.at(studio.picture(), {-0.5F, 2, 0.5F});  // Where uv0 is (0.25, 0.25).
    };
    EXPECT_EQ(top_left_with({}), red);
    EXPECT_EQ(top_left_with({.uv_set = 1}), white);
    EXPECT_EQ(top_left_with({.scale = {3, 1}}), green);
    EXPECT_EQ(top_left_with({.rotation = 90_deg}), blue);  // To (0.25, -0.25).
    EXPECT_EQ(top_left_with({.offset = {1, 0}}), red);
    EXPECT_EQ(top_left_with({.offset = {1, 0}}, Wrap::mirror), green);
    EXPECT_EQ(top_left_with({.offset = {-0.5F, 0}}, Wrap::clamp), red);
}

TEST(Materials, MipmapsAverageInLinearLight) {
    Studio studio;
    auto fine = Image::filled(256, 256);
    for (std::uint32_t i = 0; i < fine.pixels.size(); ++i)
        fine.pixels[i] = i % 4 == 0 ? white : black;
    studio.add_card(
        {.shading = Shading::unlit,
         .base_color_map = {studio.scene.add(Texture{std::make_shared<const Image>(fine)})}});
    EXPECT_TRUE(is_near(studio.center(), grey(0.25), 2));
}

TEST(Materials, AlphaIsIgnoredCutOrBlendedFromFarToNear) {
    Studio studio;
    const MaterialId id = studio.scene.material_of(studio.add_card(unlit({1, 1, 1, 0.25F})));
    EXPECT_EQ(studio.center(), white);
    for (const float cutoff : {0.2F, 0.25F, 0.3F}) {
        studio.scene.replace(id, {.base_color = {1, 1, 1, 0.25F},
                                  .shading = Shading::unlit,
                                  .alpha_mode = AlphaMode::mask,
                                  .alpha_cutoff = cutoff});
        for (const std::uint32_t msaa : {4, 1}) {
            studio.settings.msaa = msaa;
            EXPECT_EQ(studio.center(), cutoff <= 0.25F ? white : black) << cutoff;
        }
    }
    studio.add(
        make_quad(),
        {.base_color = {1, 0, 0, 0.5F}, .shading = Shading::unlit, .alpha_mode = AlphaMode::blend},
        {0, 1, 0});
    studio.add(
        make_quad(),
        {.base_color = {0, 0, 1, 0.5F}, .shading = Shading::unlit, .alpha_mode = AlphaMode::blend},
        {0, 1.5F, 0});
    EXPECT_TRUE(is_near(studio.center(), {188, 0, 137, 255}));
}

TEST(Materials, ACutOutsEdgeIsSmoothedUnderMsaa) {
    Studio studio;
    studio.settings.msaa = 4;
    Mesh card = make_quad({2, 2});
    for (const Vec2& uv : card.uv0) card.colors.push_back({1, 1, 1, uv.x});
    // The card is 32 pixels wide, so this cuts through the middle of the pixel right of centre.
    studio.add(
        card,
        {.shading = Shading::unlit, .alpha_mode = AlphaMode::mask, .alpha_cutoff = 16.5F / 32},
        {0, 2, 0});
    const Image picture = studio.picture();
    EXPECT_EQ(picture.at(31, 32), black);
    EXPECT_TRUE(is_near(picture.at(32, 32), grey(0.5)));
    EXPECT_EQ(picture.at(33, 32), white);
}

TEST(Materials, LinesAndPointsAreDrawnAndUnlitWithoutNormals) {
    Studio studio;
    const float row = 1.0F / 64;
    studio.add({.topology = Topology::lines, .positions = {{-0.5F, 1, row}, {0.5F, 1, row}}},
               {.base_color = {1, 0, 0}}, {});
    studio.add(
        {.topology = Topology::points, .positions = {{row, 1, 0.5F + row}, {row, 1, -0.5F + row}}},
        {.base_color = {0, 1, 0}}, {});
    const Image picture = studio.picture();
    EXPECT_EQ(count_of(picture, red), 32U);
    EXPECT_EQ(count_of(picture, green), 2U);
}

TEST(Materials, ACustomOneMovesVerticesAndColoursTheSurface) {
    Studio studio;
    // It starts out of view, so only its stated displacement keeps it from being culled.
    studio.add(make_quad({2, 2}),
               {.shading = Shading::unlit,
                .shader = &shaders::striped,
                .parameters = {9, 0.25F},
                .displacement = 9},
               {0, 2, -9});
    const Image picture = studio.picture();
    EXPECT_EQ(count_of(picture, red), 8U * 32);
    EXPECT_EQ(count_of(picture, blue), 24U * 32);
}

}  // namespace
}  // namespace vergence::test
