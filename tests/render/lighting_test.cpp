#include <algorithm>
#include <random>

#include <vergence/math/rotations.hpp>

#include "render/studio.hpp"

namespace vergence::test {
namespace {

// The light behind a grey pixel, undoing the published toe of the tone curve. Not for highlights.
double light_of(const Pixel& pixel) {
    const double shown = decoded(pixel[1]);
    return shown >= 0.04 ? shown + 0.04 : std::sqrt(shown / 6.25);
}

// Over the pixels of a unit sphere 2 m ahead, short of its very rim.
std::pair<double, double> range_over_sphere(const Image& picture) {
    std::pair range{1.0, 0.0};
    for (std::uint32_t y = 0; y < 64; ++y) {
        for (std::uint32_t x = 0; x < 64; ++x) {
            if (std::hypot(x - 31.5, y - 31.5) > 17.5) continue;
            range = {std::min(range.first, light_of(picture.at(x, y))),
                     std::max(range.second, light_of(picture.at(x, y)))};
        }
    }
    return range;
}

void expect_white_furnace(Studio& studio, std::initializer_list<float> roughnesses,
                          double tolerance) {
    const MaterialId id = studio.scene.material_of(studio.add(make_sphere(1, 64), {}, {0, 2, 0}));
    for (const float metallic : {0.0F, 0.5F, 1.0F}) {
        for (const float roughness : roughnesses) {
            studio.scene.replace(id, {.metallic = metallic, .roughness = roughness});
            const auto [darkest, brightest] = range_over_sphere(studio.picture());
            EXPECT_LE(brightest, 0.5 * (1 + tolerance)) << metallic << " " << roughness;
            if (metallic != 0.5F) {
                EXPECT_GE(darkest, 0.5 * (1 - 3 * tolerance)) << metallic << " " << roughness;
            }
        }
    }
}

TEST(Lighting, WhiteGainsNoEnergyInAFurnaceOfSky) {
    Studio studio;
    studio.scene.environment().sun.intensity = 0;
    studio.scene.environment().sky = even_sky(0.5F);
    expect_white_furnace(studio, {0, 0.25F, 0.5F, 0.75F, 1}, 0.01);
}

// This one integrates the reflectance function itself, which the sky's light only looks up.
TEST(Lighting, WhiteGainsNoEnergyInAFurnaceOfAThousandLights) {
    Studio studio;
    studio.turn_off_sun_and_sky();
    for (int i = 0; i < 1000; ++i) {
        const float z = 1 - (static_cast<float>(i) + 0.5F) / 500;
        const Vec3 direction =
            rotate(Vec3{std::sqrt(1 - z * z), 0, z}, rotation_z(degrees(137.50776 * i)));
        studio.scene.set_light(
            studio.scene.add_node({.rotation = rotation_between(Vec3{0, 1, 0}, direction)}),
            Light{.type = LightType::directional, .intensity = 0.5F * 4 * pi<> / 1000});
    }
    expect_white_furnace(studio, {0.5F, 0.75F, 1}, 0.03);
}

TEST(Lighting, PointAndSpotLightsFollowTheInverseSquareRangeAndCone) {
    Studio studio;
    studio.turn_off_sun_and_sky();
    studio.size = {65, 65};
    studio.add_card({.roughness = 1});
    const Node lamp = studio.scene.add_node();
    const auto light_with = [&](const Light& light, float away, Angle turned = {}) {
        studio.scene.set_pose(lamp, {{0, 2 - away, 0}, rotation_z(turned)});
        studio.scene.set_light(lamp, light);
        return light_of(studio.center());
    };
    // A rough white surface reflects very nearly one over pi.
    EXPECT_NEAR(light_with({.intensity = 2}, 1), 2 / pi<>, 0.02);
    EXPECT_NEAR(light_with({.intensity = 2}, 2), 0.5 / pi<>, 0.01);
    EXPECT_NEAR(light_with({.intensity = 2, .range = 1.25F}, 1), 2 / pi<> * (1 - std::pow(0.8, 4)),
                0.02);
    const Light spot{
        .type = LightType::spot, .intensity = 2, .inner_cone = 20_deg, .outer_cone = 60_deg};
    EXPECT_NEAR(light_with(spot, 1, 15_deg), 2 / pi<>, 0.02);
    EXPECT_NEAR(light_with(spot, 1, 40_deg),
                2 / pi<> * std::pow((0.76604 - 0.5) / (0.93969 - 0.5), 2), 0.02);
    EXPECT_EQ(light_with(spot, 1, 61_deg), 0);
}

TEST(Lighting, EachOfHundredsOfLightsReachesItsOwnPatch) {
    Studio studio;
    studio.turn_off_sun_and_sky();
    studio.size = {200, 200};
    studio.look_from({500, 0, 0});
    studio.add(make_quad({20, 20}), {.roughness = 1}, {500, 10, 0});
    std::minstd_rand random(5);
    std::vector<std::pair<Point<World>, int>> patches;
    for (int i = 0; i < 400; ++i) {
        const auto [row, column] = std::div(i, 20);
        const int channel = static_cast<int>(random() % 3);
        patches.push_back(
            {{490.55F + static_cast<float>(column), 10, static_cast<float>(row) - 9.45F}, channel});
        const Color color{channel == 0 ? 1.0F : 0, channel == 1 ? 1.0F : 0,
                          channel == 2 ? 1.0F : 0};
        const Node node = studio.scene.add_node(
            {.position = Point<Parent>(patches.back().first.xyz() - Vec3{0, 0.3F, 0})});
        studio.scene.set_light(node, Light{.color = color, .intensity = 0.15F, .range = 0.9F});
    }
    const Image picture = studio.picture();
    for (const auto& [point, channel] : patches) {
        const Pixel pixel = studio.at(picture, point);
        ASSERT_NEAR(decoded(pixel[channel]), 0.15 / 0.09 / pi<>, 0.05);
        ASSERT_EQ(pixel[0] + pixel[1] + pixel[2], pixel[channel]);
    }
}

TEST(Lighting, AMirrorShowsTheSkyFromTheRightDirection) {
    Studio studio;
    studio.scene.environment().sun.intensity = 0;
    studio.scene.environment().background.reset();
    // From the picture's left: behind, left, ahead, right, behind. The top quarter is white.
    auto sky = HdrImage::filled(128, 64);
    const std::array<Vec3, 4> sides{{{0, 0, 0.5F}, {0, 0.5F, 0}, {0, 0, 0}, {0.5F, 0, 0}}};
    for (std::uint32_t i = 0; i < sky.pixels.size(); ++i)
        sky.pixels[i] = i / 128 < 16 ? Vec3{0.54F, 0.54F, 0.54F} : sides[(i % 128 + 16) / 32 % 4];
    studio.scene.environment().sky = std::make_shared<const HdrImage>(sky);
    studio.look_from({}, -90_deg);
    EXPECT_TRUE(is_near(studio.center(), {188, 0, 0, 255}));
    studio.look_from({}, 0_deg, 80_deg);
    EXPECT_TRUE(is_near(studio.center(), {188, 188, 188, 255}));

    studio.look_from({});
    const Node mirror = studio.add_card({.metallic = 1, .roughness = 0});
    EXPECT_TRUE(is_near(studio.center(), {0, 0, 188, 255}, 6));
    studio.scene.set_rotation(mirror, rotation_z(-45_deg));
    EXPECT_TRUE(is_near(studio.center(), {0, 188, 0, 255}, 6));
}

TEST(Lighting, EachMapActsThroughItsOwnChannel) {
    Studio studio;
    studio.turn_off_sun_and_sky();
    const auto map_of = [&](const Pixel& pixel) {
        return TextureMap{studio.scene.add(Texture{image_of(1, {pixel})})};
    };
    const MaterialId id = studio.scene.material_of(studio.add_card({}));
    const auto center_with = [&](const Material& material) {
        studio.scene.replace(id, material);
        return studio.center();
    };
    EXPECT_NEAR(light_of(center_with(
                    {.emissive = {2, 2, 2}, .emissive_map = map_of({137, 137, 137, 255})})),
                0.5, 0.01);

    studio.scene.environment().sky = even_sky(0.5F);
    studio.scene.environment().sky_intensity = 1;
    EXPECT_NEAR(light_of(center_with(
                    {.occlusion_map = map_of({51, 255, 255, 255}), .occlusion_strength = 0.5F})),
                0.5 * 0.6, 0.01);

    studio.scene.environment().sun = {{0.3F, -1, 0}, {}, 1};
    const Color tint{0.8F, 0.3F, 0.1F};
    const Pixel by_factors = center_with({.base_color = tint, .metallic = 0.8F, .roughness = 0.4F});
    EXPECT_TRUE(is_near(center_with({.base_color = tint,
                                     .metallic = 1,
                                     .roughness = 1,
                                     .metallic_roughness_map = map_of({0, 102, 204, 255})}),
                        by_factors));
    EXPECT_FALSE(is_near(center_with({.base_color = tint, .metallic = 0.4F, .roughness = 0.8F}),
                         by_factors, 5));
}

TEST(Lighting, ANormalMapsGreenIsUpWithGivenOrDerivedTangentsAndWhenMirrored) {
    Studio studio;
    studio.scene.environment().sky_intensity = 0;
    const TextureMap leaning{
        studio.scene.add(Texture{image_of(1, {{189, 209, 204, 255}})})};  // (0.48, 0.64, 0.6)
    Mesh given = make_quad({2, 2});
    given.tangents.assign(given.positions.size(), {1, 0, 0, 1});
    for (const Mesh& mesh : {make_quad({2, 2}), given}) {
        const Node card = studio.add(mesh, {.roughness = 1, .normal_map = leaning}, {0, 2, 0});
        for (const float mirror : {1.0F, -1.0F}) {
            studio.scene.set_scale(card, {mirror, 1, 1});
            studio.scene.environment().sun = {{0, -0.6F, 0.8F}, {}, 2};
            EXPECT_NEAR(light_of(studio.center()), 2 / pi<> * (0.36 + 0.512), 0.02);
            studio.scene.environment().sun = {{0.8F, -0.6F, 0}, {}, 2};
            EXPECT_NEAR(light_of(studio.center()), mirror > 0 ? 2 / pi<> * (0.36 + 0.384) : 0,
                        0.02);
        }
        studio.scene.remove(card);
    }
}

TEST(Lighting, HighlightsAreCompressedNotClipped) {
    Studio studio;
    studio.turn_off_sun_and_sky();
    studio.add_card({.emissive = {2, 2, 2}});
    EXPECT_NEAR(studio.center()[0], encoded(1 - 0.24 * 0.24 / (1.96 - 0.52)), 1);
}

}  // namespace
}  // namespace vergence::test
