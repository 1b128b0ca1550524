#include "sample_scene.hpp"

#include <vergence/scene/shapes.hpp>

namespace vergence::cli {
namespace {

/// Four paving stones, light and dark, with thin joints.
Image paving_image() {
    constexpr std::uint32_t stone = 128;
    Image image = Image::filled(2 * stone, 2 * stone);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            const bool is_joint = x % stone < 2 || y % stone < 2;
            image.at(x, y) = is_joint                 ? Pixel{92, 86, 80, 255}
                             : x / stone == y / stone ? Pixel{188, 176, 158, 255}
                                                      : Pixel{158, 146, 132, 255};
        }
    }
    return image;
}

class Courtyard {
public:
    Prefab build() && {
        add_ground();
        add_terrace();
        for (const float side : {-1.0F, 1.0F}) add_colonnade(side * 5.5F);
        add_exhibits();
        return std::move(prefab_);
    }

private:
    std::uint32_t add(Mesh mesh) {
        prefab_.meshes.push_back(std::make_shared<const PreparedMesh>(std::move(mesh)));
        return static_cast<std::uint32_t>(prefab_.meshes.size() - 1);
    }

    std::uint32_t add(const Material& material) {
        prefab_.materials.push_back({material});
        return static_cast<std::uint32_t>(prefab_.materials.size() - 1);
    }

    PrefabNode& place(std::uint32_t mesh, std::uint32_t material, const Point<Parent>& center,
                      const Vec3& size) {
        return prefab_.nodes.emplace_back(PrefabNode{
            .placement = {.position = center, .scale = size}, .mesh = mesh, .material = material});
    }

    void add_ground() {
        constexpr Vec2 size{20, 24};
        const std::uint32_t paving =
            add(Material{.roughness = 0.8F, .base_color_map = {.scale = size / 2}});
        prefab_.textures.push_back({std::make_shared<const Image>(paving_image())});
        prefab_.materials[paving].textures[0] = 0;
        place(add(make_plane(size)), paving, {0, 4, 0}, {1, 1, 1}).name = "floor";
        const std::uint32_t hedge =
            add(Material{.base_color = Color::from_srgb(70, 108, 62), .roughness = 1});
        for (const float side : {-1.0F, 1.0F}) {
            place(box_, hedge, {side * size.x / 2, 4, 0.6F}, {0.8F, size.y - 0.8F, 1.2F});
            place(box_, hedge, {0, 4 + side * size.y / 2, 0.6F}, {size.x + 0.8F, 0.8F, 1.2F});
        }
    }

    void add_terrace() {
        constexpr float rise = 0.15F, tread = 0.4F;
        for (int step = 0; step < 4; ++step) {
            const float side = 7 - 2 * tread * static_cast<float>(step);
            const float middle = rise * (static_cast<float>(step) + 0.5F);
            place(box_, stone_, {0, 10, middle}, {side, side, rise}).name = "step";
        }
        const std::uint32_t gold = add(Material{
            .base_color = Color::from_srgb(255, 206, 110), .metallic = 1, .roughness = 0.25F});
        place(cylinder_, slate_, {0, 10, 0.8F}, {1.2F, 1.2F, 0.4F});
        const std::uint32_t ring = add(make_torus(1.2F, 0.09F, 48));
        for (const Angle turn : {30_deg, -30_deg}) {
            place(ring, gold, {0, 10, 2.27F}, {1, 1, 1}).placement.rotation =
                rotation_z(turn) * rotation_x(90_deg);
        }
        const std::uint32_t glow =
            add(Material{.base_color = {0.1F, 0.1F, 0.1F}, .emissive = {0.3F, 1.2F, 2.4F}});
        prefab_.lights.push_back({.color = {0.3F, 0.6F, 1}, .intensity = 4, .range = 6});
        place(sphere_, glow, {0, 10, 2.27F}, {0.7F, 0.7F, 0.7F}).light = 0;
    }

    void add_colonnade(float x) {
        for (const float y : {-3.0F, 0.0F, 3.0F, 6.0F, 9.0F, 12.0F}) {
            place(box_, stone_, {x, y, 0.125F}, {0.8F, 0.8F, 0.25F});
            place(cylinder_, stone_, {x, y, 1.85F}, {0.5F, 0.5F, 3.2F}).name = "pillar";
            place(box_, stone_, {x, y, 3.55F}, {0.75F, 0.75F, 0.2F});
        }
        place(box_, clay_, {x, 4.5F, 3.85F}, {0.9F, 16.4F, 0.4F});
    }

    /// Two rows of plinths beside the path: paint on the left and metal on the right.
    void add_exhibits() {
        const Color paints[] = {Color::from_srgb(200, 44, 40), Color::from_srgb(28, 140, 150),
                                Color::from_srgb(240, 180, 40)};
        const Color metals[] = {Color::from_srgb(245, 245, 245), Color::from_srgb(250, 170, 130),
                                Color::from_srgb(160, 180, 230)};
        const std::uint32_t shapes[] = {sphere_, add(make_cone()), box_};
        for (int i = 0; i < 3; ++i) {
            const auto rank = static_cast<float>(i);
            for (const bool is_metal : {false, true}) {
                const float x = (is_metal ? 1.0F : -1.0F) * (1.3F + 0.2F * (2 - rank));
                const float y = 2.4F + 1.5F * rank;
                const std::uint32_t finish =
                    add(Material{.base_color = is_metal ? metals[i] : paints[i],
                                 .metallic = is_metal ? 1.0F : 0.0F,
                                 .roughness = 0.12F + 0.2F * rank});
                place(cylinder_, slate_, {x, y, 0.45F}, {0.45F, 0.45F, 0.9F});
                place(shapes[i], finish, {x, y, 1.1F}, {0.4F, 0.4F, 0.4F}).placement.rotation =
                    rotation_z(35_deg);
            }
        }
    }

    Prefab prefab_{.name = "courtyard"};
    std::uint32_t box_ = add(make_box());
    std::uint32_t cylinder_ = add(make_cylinder());
    std::uint32_t sphere_ = add(make_sphere());
    std::uint32_t stone_ =
        add(Material{.base_color = Color::from_srgb(226, 216, 198), .roughness = 0.7F});
    std::uint32_t slate_ =
        add(Material{.base_color = Color::from_srgb(62, 68, 78), .roughness = 0.45F});
    std::uint32_t clay_ =
        add(Material{.base_color = Color::from_srgb(178, 92, 62), .roughness = 0.9F});
};

}  // namespace

Prefab make_sample_scene() {
    return Courtyard().build();
}

}  // namespace vergence::cli
