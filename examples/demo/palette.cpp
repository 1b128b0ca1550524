#include "palette.hpp"

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

/// `color_at` takes a place from 0 to 1 each way, and gives channels from 0 to 255.
template <class Painter>
TextureId paint(Scene& scene, Painter color_at) {
    constexpr std::uint32_t side = 512;
    Image image = Image::filled(side, side, {0, 0, 0, 255});
    for (std::uint32_t y = 0; y < side; ++y) {
        for (std::uint32_t x = 0; x < side; ++x) {
            const Vec3 color = color_at(Vec2{static_cast<float>(x), static_cast<float>(y)} / side);
            for (int i = 0; i < 3; ++i) {
                image.at(x, y)[i] = static_cast<std::uint8_t>(std::clamp(color[i], 0.0F, 255.0F));
            }
        }
    }
    return scene.add(Texture{std::make_shared<const Image>(std::move(image))});
}

/// From -1 to 1, and the same all over each square of a grid.
float noise(const Vec2& place) {
    const float scrambled =
        std::sin(std::floor(place.x) * 12.9898F + std::floor(place.y) * 78.233F);
    return std::fmod(scrambled * 43758.547F, 1.0F);
}

/// Stones or planks in staggered rows, each of its own shade.
TextureId courses(Scene& scene, const Vec2& count, const Vec3& color, const Vec2& grain) {
    return paint(scene, [&](const Vec2& place) {
        Vec2 cell = place * count;
        cell.x = std::fmod(cell.x + std::floor(cell.y) / 2, count.x);
        const bool is_joint =
            std::fmod(cell.x, 1.0F) < count.x / 256 || std::fmod(cell.y, 1.0F) < count.y / 256;
        return color * (is_joint ? 0.68F : 1 + 0.06F * noise(cell) + 0.025F * noise(place * grain));
    });
}

/// A normal map of waves that cross each other.
TextureId ripples(Scene& scene) {
    return paint(scene, [](const Vec2& place) {
        Vec2 slope;
        for (const Vec2 wave : {Vec2{1, 3}, Vec2{-3, 5}, Vec2{7, 6}, Vec2{-2, 13}, Vec2{11, -17}}) {
            slope += normalize(wave) * (0.06F * std::cos(2 * pi<> * dot(wave, place) + wave.y));
        }
        return (normalize(extend(slope, 1)) + Vec3{1, 1, 1}) * 127.5F;
    });
}

}  // namespace

Palette::Palette(Scene& scene) {
    const auto plain = [&](const Color& color, float roughness, float metallic = 0) {
        return scene.add(
            Material{.base_color = color, .metallic = metallic, .roughness = roughness});
    };
    const auto textured = [&](TextureId texture, float metres, float roughness) {
        return scene.add(Material{.roughness = roughness,
                                  .base_color_map = {texture, 0, {}, {}, Vec2{1, 1} / metres}});
    };
    paving = textured(courses(scene, {4, 6}, {212, 186, 148}, {256, 256}), 3, 0.8F);
    masonry = textured(courses(scene, {4, 8}, {226, 208, 178}, {256, 256}), 2.4F, 0.9F);
    wood = textured(courses(scene, {1, 10}, {140, 92, 56}, {4, 512}), 1.5F, 0.55F);
    marble = plain(Color::from_srgb(240, 234, 222), 0.45F);
    terracotta = plain(Color::from_srgb(190, 96, 58), 0.85F);
    leaves = plain(Color::from_srgb(58, 98, 50), 1);
    water = scene.add(Material{.base_color = Color::from_srgb(8, 98, 128),
                               .roughness = 0.2F,
                               .normal_map = {.texture = ripples(scene), .scale = {0.06F, 0.06F}}});
    gold = plain({1, 0.72F, 0.28F}, 0.25F, 1);
    copper = plain({0.95F, 0.5F, 0.35F}, 0.4F, 1);
    steel = plain({0.8F, 0.82F, 0.85F}, 0.08F, 1);
    slate = plain(Color::from_srgb(52, 58, 68), 0.5F);
    red = plain(Color::from_srgb(214, 44, 40), 0.25F);
    teal = plain(Color::from_srgb(26, 138, 160), 0.25F);
    yellow = plain(Color::from_srgb(246, 190, 52), 0.7F);
}

Node add_block(Scene& scene, Node parent, MaterialId material, const Vec3& low, const Vec3& high) {
    Mesh mesh = make_box(high - low);
    const Vec3 middle = (low + high) / 2;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 place = mesh.positions[i] + middle;
        const Vec3& normal = mesh.normals[i];
        mesh.uv0[i] = {normal.x != 0 ? place.y : place.x, normal.z != 0 ? place.y : place.z};
    }
    return scene.add_node({.mesh = scene.add(std::move(mesh)),
                           .material = material,
                           .position = Point<Parent>(middle),
                           .parent = parent});
}

}  // namespace demo
