#include "frames/crowd.hpp"

#include <vergence/math/rotations.hpp>

namespace bench {
namespace {

using namespace vergence;

constexpr std::uint16_t joint_count = 32;
constexpr float joint_length = 1.8F / joint_count;

// An upright tube, with a ring of vertices at each joint.
Mesh character_mesh() {
    constexpr std::uint32_t sides = 32;
    Mesh mesh;
    for (std::uint16_t ring = 0; ring <= joint_count; ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec3 outward = rotate(Vec3{1, 0, 0}, rotation_z(degrees(360.0 * side / sides)));
            mesh.positions.push_back(outward * 0.2F +
                                     Vec3{0, 0, joint_length * static_cast<float>(ring)});
            mesh.normals.push_back(outward);
            mesh.joints.push_back({std::min<std::uint16_t>(ring, joint_count - 1),
                                   static_cast<std::uint16_t>(std::max(ring - 1, 0))});
            mesh.weights.push_back({0.5F, 0.5F, 0, 0});
            if (ring == joint_count) continue;
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            mesh.indices.insert(mesh.indices.end(),
                                {here, next, next + sides, here, next + sides, here + sides});
        }
    }
    return mesh;
}

Prefab character() {
    std::vector<float> times;
    std::vector<float> turns;
    for (int key = 0; key <= 60; ++key) {
        const Quat turn = rotation_y(2_deg * sin(6_deg * key));
        times.push_back(static_cast<float>(key) / 30);
        turns.insert(turns.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    Prefab prefab{.meshes = {std::make_shared<PreparedMesh>(character_mesh())}, .skins = {{}}};
    AnimationClip clip{"sway", seconds(2)};
    for (std::uint32_t joint = 0; joint < joint_count; ++joint) {
        prefab.nodes.push_back({.parent = joint == 0 ? no_part : joint - 1,
                                .placement = {{0, 0, joint == 0 ? 0 : joint_length}}});
        prefab.skins[0].joints.push_back(joint);
        prefab.skins[0].mesh_to_joint.push_back(
            {.position = {0, 0, -joint_length * static_cast<float>(joint)}});
        clip.channels.push_back({joint, AnimatedProperty::rotation, Interpolation::linear,
                                 std::make_shared<std::vector<float>>(times),
                                 std::make_shared<std::vector<float>>(turns)});
    }
    prefab.nodes.push_back({.mesh = 0, .skin = 0});
    prefab.animations.push_back(std::make_shared<AnimationClip>(clip));
    return prefab;
}

}  // namespace

Crowd::Crowd(Scene& scene, int count) : scene_(scene) {
    const Prefab prefab = character();
    for (int i = 0; i < count; ++i) {
        const Vec3 place =
            rotate(Vec3{0, 2 + std::sqrt(static_cast<float>(i)), -1.6F}, rotation_z(137.5_deg * i));
        scene.set_position(characters_.emplace_back(scene.add(prefab)).root, Point<Parent>(place));
    }
}

void Crowd::play(Duration time) {
    for (const PrefabInstance& instance : characters_) {
        animate(scene_, instance, *instance.animations[0], time);
        time = time + seconds(0.137);
    }
}

}  // namespace bench
