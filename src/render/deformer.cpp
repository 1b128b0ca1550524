#include "render/deformer.hpp"

#include <bit>

#include "render/shader_data.hpp"
#include "render/world_bounds.hpp"

namespace vergence::render {
namespace {

float as_float_bits(std::size_t number) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(number));
}

// A skinned vertex is a weighted mean of where its joints would each put it.
Sphere<World> skinned_bounds(const Sphere<Model>& rest,
                             std::span<const Affine<Model, World>> joints) {
    Box<World> centers;
    for (const auto& joint : joints) centers.include(rest.center * joint);
    Sphere<World> all{centers.center()};
    for (const auto& joint : joints) {
        const Sphere<World> one = world_bounds(rest, joint);
        all.radius = std::max(all.radius, distance(one.center, all.center) + one.radius);
    }
    return all;
}

}  // namespace

std::uint32_t deformations_of(const SceneData& scene, std::uint32_t node,
                              const PreparedMesh& mesh) {
    if (mesh.mesh().joints.empty() && mesh.mesh().morph_targets.empty()) return 0;
    const auto entry = scene.deformations.find(node);
    if (entry == scene.deformations.end()) return 0;
    const auto& [skin, weights] = entry->second;
    std::uint32_t found = 0;
    if (skin != no_index && !mesh.mesh().joints.empty() &&
        scene.skins[skin].joints.size() >= mesh.joint_count()) {
        found |= feature::skinned;
    }
    if (!weights.empty() && !mesh.mesh().morph_targets.empty()) found |= feature::morphed;
    return found;
}

void Deformer::start_frame(const SceneData& scene) {
    records_.clear();
    joints_.clear();
    palettes_.assign(scene.skins.size(), {});
}

const Deformer::Palette& Deformer::palette_of(const SceneData& scene, std::uint32_t skin) {
    Palette& palette = palettes_[skin];
    if (palette.first_record != no_index) return palette;
    palette = {static_cast<std::uint32_t>(records_.size()), joints_.size()};
    const auto& [nodes, mesh_to_joint] = scene.skins[skin];
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        // The vertices of a joint that was removed stay with the joint before it.
        if (scene.nodes.contains(nodes[i])) {
            joints_.push_back(mesh_to_joint[i] * scene.nodes.model_to_world(nodes[i].index));
        } else {
            joints_.push_back(i > 0 ? joints_.back() : Affine<Model, World>{});
        }
        const auto& [linear, position] = joints_.back();
        for (int row = 0; row < 3; ++row) records_.push_back(extend(linear.row(row), 0));
        records_.push_back(extend((position - joints_[palette.first_joint].position).xyz(), 0));
    }
    return palette;
}

Deformer::Result Deformer::deform(const SceneData& scene, std::uint32_t node,
                                  std::uint32_t deformations, const GpuMesh& mesh,
                                  Sphere<Model> bounds) {
    const auto& [skin, weights] = scene.deformations.at(node);
    const bool is_skinned = (deformations & feature::skinned) != 0;
    const Palette palette = is_skinned ? palette_of(scene, skin) : Palette{0};
    const auto record = static_cast<std::uint32_t>(records_.size());
    records_.emplace_back();
    const Mesh& source = mesh.source->mesh();
    const std::size_t targets =
        mesh.pack->is_ready ? std::min(weights.size(), source.morph_targets.size()) : 0;
    for (std::size_t target = 0; target < targets; ++target) {
        if (weights[target] == 0) continue;
        records_.push_back({as_float_bits(3 * target * source.positions.size()), weights[target]});
        bounds.radius += std::abs(weights[target]) * mesh.pack->morph_reach(target);
    }
    records_[record] = {as_float_bits(palette.first_record),
                        as_float_bits(records_.size() - record - 1)};

    if (!is_skinned) {
        const auto model_to_world = scene.nodes.model_to_world(node);
        return {model_to_world, world_bounds(bounds, model_to_world), record};
    }
    const auto joints =
        std::span(joints_).subspan(palette.first_joint, std::max(mesh.source->joint_count(), 1U));
    return {joints.front(), skinned_bounds(bounds, joints), record};
}

}  // namespace vergence::render
