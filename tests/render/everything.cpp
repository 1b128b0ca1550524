#include "render/studio.hpp"
#include "shaders/striped.hpp"

namespace vergence::test {
namespace {

TextureId add_checkers(Scene& scene, const Pixel& a, const Pixel& b) {
    auto image = Image::filled(32, 32);
    for (std::uint32_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = (i / 8 + i / 256) % 2 == 0 ? a : b;
    return scene.add(Texture{std::make_shared<const Image>(std::move(image))});
}

void add_deformed(Studio& studio) {
    Scene& scene = studio.scene;
    Mesh arm = make_cylinder(0.15F, 1, 12);
    arm.morph_targets.emplace_back();
    for (const Vec3& position : arm.positions) {
        arm.joints.push_back({0, 1});
        arm.weights.push_back({0.5F - position.z, 0.5F + position.z});
        arm.morph_targets[0].positions.push_back({position.x, position.y, 0});
    }
    const Node node = studio.add(std::move(arm), {.base_color = {0.9F, 0.6F, 0.1F}}, {});
    const Node base = scene.add_node({.position = {-2.2F, 2.5F, 0}});
    const Node tip = scene.add_node({.rotation = rotation_y(50_deg), .parent = base});
    scene.set_skin(node, scene.add(Skin{{base, tip}, {{}, {}}}));
    scene.set_morph_weights(node, std::array{0.7F});
}

void add_overlays(Scene& scene) {
    Overlays& overlays = scene.overlays();
    overlays.lines.push_back({{-9, 2, -0.5F}, {9, 2.5F, 0.2F}, {1, 1, 0}});
    overlays.particles = {
        {{{{0.3F, 1.5F, 0.8F}, 0.5F, {1, 0, 1, 0.7F}}, {{0.5F, 1.8F, 0.8F}, 0.5F, {0, 1, 1}}}},
        {{{{-3, 1.5F, 1}, 1, {1, 0.5F, 0}}}, add_checkers(scene, white, black), true}};
    overlays.vignette = {0.6F, 35_deg, 60_deg};
}

}  // namespace

void add_one_of_everything(Studio& studio) {
    Scene& scene = studio.scene;
    scene.environment().background.reset();
    const TextureMap checkers{add_checkers(scene, white, {90, 90, 90, 0}), 0, {}, 20_deg, {3, 3}};
    const TextureMap bumps{add_checkers(scene, {170, 128, 245, 255}, {86, 128, 245, 255})};
    studio.add(make_plane({16, 16}), {.base_color_map = checkers, .normal_map = bumps}, {0, 3, -1});
    studio.add(make_sphere(), {.base_color = {1, 0.8F, 0.4F}, .metallic = 1, .roughness = 0.25F},
               {0, 3, -0.3F});
    const Node box = studio.add(make_box(), {.base_color = {0.8F, 0.1F, 0.1F}}, {1.5F, 3, -0.5F},
                                rotation_z(30_deg));
    scene.set_scale(box, {-1, 1, 1});
    scene.set_highlight(box, Color{0, 1, 0});
    studio.add(make_quad(),
               {.alpha_mode = AlphaMode::mask, .double_sided = true, .base_color_map = checkers},
               {-1.2F, 3, 0}, rotation_z(160_deg));
    studio.add(make_sphere(0.4F),
               {.base_color = {0.2F, 0.4F, 1, 0.5F}, .alpha_mode = AlphaMode::blend},
               {0.5F, 2, -0.4F});
    studio.add(make_torus(),
               {.shader = &shaders::striped, .parameters = {0.3F, 0.5F}, .displacement = 0.3F},
               {0, 3, 0.6F}, rotation_x(60_deg));
    scene.set_billboard(studio.add(make_quad({0.8F, 0.3F}), unlit({0, 0.5F, 0}), {2.5F, 1.5F, 1}),
                        Billboard::facing);
    // These cross the inner edge of each view, and so the seam.
    for (const float x : {-1.0F, 1.0F})
        studio.add(make_box({6, 0.1F, 0.1F}), {.shading = Shading::diffuse},
                   {4 * x, 1.2F, 0.3F * x});
    scene.set_light(scene.add_node({.position = {-1, 2, -0.6F}}), Light{.color = {1, 0.2F, 0.2F}});
    scene.set_light(scene.add_node({.position = {2, 1.5F, 1}, .rotation = rotation_x(-90_deg)}),
                    Light{.type = LightType::spot,
                          .color = {0.2F, 0.2F, 1},
                          .intensity = 20,
                          .outer_cone = 20_deg});
    add_deformed(studio);
    add_overlays(scene);
}

}  // namespace vergence::test
