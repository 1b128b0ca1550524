#include "garden.hpp"

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

constexpr float upper_floor = 1.5F;
constexpr float sea_level = -1.6F;
constexpr Point<Parent> temple_floor{0, 11.5F, upper_floor + 0.2F};

constexpr Direction<Parent> up(float height) {
    return {0, 0, height};
}

}  // namespace

Garden::Garden(Scene& scene)
    : palette(scene),
      ground(scene.add_node({.name = "ground"})),
      parapet(scene.add_node({.parent = ground})),
      lift(scene.add_node({.parent = ground, .name = "lift"})),
      rings(scene.add_node({.position = temple_floor + up(1.9F), .name = "rings"})),
      scene_(scene),
      ball_(scene.add(make_sphere())),
      drum_(scene.add(make_cylinder())) {
    add_terraces();
    add_temple();
    add_pergola();
    add_plants();
    add_sea();
    add_block(scene, lift, palette.wood, {3.2F, 6.1F, -0.05F}, {5, 7.95F, 0.08F});
    place(drum_, palette.steel, {4.1F, 7, -0.85F}, {0.35F, 0.35F, 1.6F}, lift);
}

void Garden::place(MeshId mesh, MaterialId material, const Point<Parent>& middle, const Vec3& size,
                   Node parent) const {
    scene_.add_node({mesh, material, middle, {}, size, parent});
}

void Garden::add_terraces() const {
    add_block(scene_, ground, palette.paving, {-7, -4, sea_level}, {7, 8, 0});
    add_block(scene_, ground, palette.masonry, {-7, 8, sea_level}, {7, 15.5F, upper_floor});
    constexpr int stairs = 10;
    for (int stair = 1; stair < stairs; ++stair) {
        const float share = static_cast<float>(stair) / stairs;
        const float height = upper_floor * share;
        const float front = 4.8F + 3.2F * share;
        add_block(scene_, ground, palette.masonry, {-1.8F, front, height - 0.15F},
                  {1.8F, 8, height - 0.04F});
        add_block(scene_, ground, palette.marble, {-1.83F, front - 0.03F, height - 0.04F},
                  {1.83F, 8, height});
    }
    const auto wall = [&](const Vec2& low, const Vec2& high, float floor) {
        add_block(scene_, parapet, palette.masonry, extend(low, sea_level),
                  extend(high, floor + 0.6F));
        add_block(scene_, parapet, palette.marble, extend(low - Vec2{0.05F, 0.05F}, floor + 0.6F),
                  extend(high + Vec2{0.05F, 0.05F}, floor + 0.7F));
    };
    wall({-6.9F, -4.3F}, {6.9F, -4}, 0);
    wall({-6.9F, 15.5F}, {6.9F, 15.8F}, upper_floor);
    for (const float x : {-7.3F, 7.0F}) {
        wall({x, -4.3F}, {x + 0.3F, 8}, 0);
        wall({x, 8}, {x + 0.3F, 15.8F}, upper_floor);
    }
}

void Garden::add_temple() const {
    constexpr float height = 3.4F;
    place(drum_, palette.marble, temple_floor - up(0.1F), {5.6F, 5.6F, 0.2F}, ground);
    for (int column = 0; column < 8; ++column) {
        const Angle angle = 45_deg * (static_cast<float>(column) + 0.5F);
        const Point<Parent> foot =
            temple_floor + Direction<Parent>{cos(angle), sin(angle), 0} * 2.3F;
        place(drum_, palette.marble, foot + up(height / 2), {0.34F, 0.34F, height}, ground);
        for (const float end : {0.07F, height - 0.07F}) {
            place(drum_, palette.marble, foot + up(end), {0.5F, 0.5F, 0.14F}, ground);
        }
    }
    place(drum_, palette.marble, temple_floor + up(height + 0.2F), {5.2F, 5.2F, 0.4F}, ground);
    place(drum_, palette.marble, temple_floor + up(height + 0.46F), {5.6F, 5.6F, 0.12F}, ground);
    Mesh dome = make_sphere();
    for (Vec3& position : dome.positions) position.z = std::max(position.z, 0.0F);
    place(scene_.add(dome), palette.teal, temple_floor + up(height + 0.5F), {4.8F, 4.8F, 4},
          ground);
    place(ball_, palette.gold, temple_floor + up(height + 2.68F), {0.4F, 0.4F, 0.4F}, ground);

    // Each ring hangs in the one before.
    Node outer = rings;
    for (const float radius : {1.0F, 0.82F, 0.64F}) {
        outer = scene_.add_node({.mesh = scene_.add(make_torus(radius, 0.05F, 48)),
                                 .material = palette.gold,
                                 .rotation = rotation_x(60_deg) * rotation_y(30_deg),
                                 .parent = outer});
    }
    const MaterialId glow = scene_.add(Material{.emissive = {2.5F, 1.2F, 0.3F}});
    place(ball_, glow, {}, {0.5F, 0.5F, 0.5F}, rings);
}

void Garden::add_pergola() const {
    for (const float x : {-6.2F, -3.6F}) {
        for (const float y : {-2.0F, 1.5F, 5.0F}) {
            add_block(scene_, ground, palette.marble, {x - 0.14F, y - 0.14F, 0},
                      {x + 0.14F, y + 0.14F, 2.7F});
        }
        add_block(scene_, ground, palette.wood, {x - 0.08F, -2.5F, 2.7F}, {x + 0.08F, 5.5F, 2.9F});
    }
    for (int rafter = 0; rafter < 16; ++rafter) {
        const float y = 0.5F * static_cast<float>(rafter) - 2.3F;
        add_block(scene_, ground, palette.wood, {-6.8F, y, 2.9F}, {-3, y + 0.09F, 3.04F});
    }
    add_block(scene_, ground, palette.wood, {-6, 2, 0.36F}, {-5.4F, 4.5F, 0.44F});
    for (const float y : {2.2F, 4.1F}) {
        add_block(scene_, ground, palette.marble, {-5.95F, y, 0}, {-5.45F, y + 0.2F, 0.36F});
    }
}

void Garden::add_plants() const {
    Mesh cypress = make_sphere(0.5F, 24);
    for (Vec3& position : cypress.positions) {
        const float ruffle = 0.05F * std::sin(40 * position.z + 25 * position.x + 15 * position.y);
        const float width = 0.8F - 0.8F * position.z + ruffle;
        position = position * Vec3{width, width, 1};
    }
    const MeshId tree = scene_.add(cypress);
    for (const float side : {-1.0F, 1.0F}) {
        for (const Vec3 spot : {Vec3{5.9F, 9.4F, 5}, Vec3{4.4F, 12, 4.4F}, Vec3{5.9F, 14.4F, 6}}) {
            place(tree, palette.leaves, {side * spot.x, spot.y, upper_floor + spot.z / 2 - 0.1F},
                  {1.4F, 1.4F, spot.z}, ground);
        }
        for (const Vec3 spot :
             {Vec3{2.35F, 5.3F, 0}, Vec3{2.4F, 8.5F, upper_floor}, Vec3{6.3F, -3.3F, 0}}) {
            const Point<Parent> foot{side * spot.x, spot.y, spot.z};
            place(ball_, palette.terracotta, foot + up(0.26F), {0.6F, 0.6F, 0.66F}, ground);
            place(drum_, palette.terracotta, foot + up(0.54F), {0.54F, 0.54F, 0.08F}, ground);
            place(drum_, palette.wood, foot + up(0.75F), {0.06F, 0.06F, 0.4F}, ground);
            place(ball_, palette.leaves, foot + up(1.25F), {0.75F, 0.75F, 0.75F}, ground);
        }
    }
}

void Garden::add_sea() const {
    add_block(scene_, {}, palette.water, {-2000, -2000, sea_level - 1}, {2000, 2000, sea_level});
    const MaterialId haze = scene_.add(
        Material{.base_color = Color::from_srgb(128, 156, 176), .shading = Shading::unlit});
    // Where each island is, and how high.
    for (const Vec3 island : {Vec3{-420, 380, 42}, Vec3{-560, 300, 26}, Vec3{520, 420, 55},
                              Vec3{640, 260, 28}, Vec3{150, -600, 45}}) {
        place(ball_, haze, {island.x, island.y, -island.z}, Vec3{9, 9, 4} * island.z, {});
    }
}

void Garden::animate(Duration time, Angle ring_turn) const {
    // The lift waits at each end.
    const double wave = 0.5 - 0.7 * std::cos(time.seconds() * 0.45);
    const auto height = static_cast<float>(std::clamp(wave, 0.0, 1.0)) * (upper_floor - 0.08F);
    scene_.set_position(lift, {0, 0, height});

    Material water = scene_.material(palette.water);
    water.normal_map.offset.y = static_cast<float>(std::fmod(time.seconds() / 60, 1));
    scene_.replace(palette.water, water);

    for (Node ring = rings; !scene_.children(ring).empty();) {
        ring = scene_.children(ring).front();
        const Quat turned = rotation_z(ring_turn) * scene_.placement(ring).rotation;
        scene_.set_rotation(ring, normalize(turned));
    }
}

void Garden::set_time_of_day(float time) const {
    const Angle bearing = -160_deg * time - 10_deg;
    const float height = 0.15F + 0.8F * std::sin(pi<> * time);
    const float warmth = 1 - height;
    Environment& environment = scene_.environment();
    environment.sun = {.towards = normalize(Direction<World>{cos(bearing), sin(bearing), height}),
                       .color = {1, 0.96F - 0.4F * warmth, 0.9F - 0.7F * warmth},
                       .intensity = 3.2F};
    environment.sky_intensity = 0.95F - 0.35F * warmth;
}

}  // namespace demo
