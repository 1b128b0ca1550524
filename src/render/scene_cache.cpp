#include "render/scene_cache.hpp"

#include "render/world_bounds.hpp"

namespace vergence::render {
namespace {

InstanceData instance_of(const Affine<Model, World>& model_to_world, std::uint32_t material,
                         std::uint32_t deformation = 0) {
    const auto& [linear, position] = model_to_world;
    return {linear.row(0),
            material,
            linear.row(1),
            deformation,
            extend(linear.row(2), 0),
            extend(position.xyz(), 1)};
}

bool mirrors(const Affine<Model, World>& model_to_world) {
    return determinant(model_to_world.linear) < 0;
}

}  // namespace

void SceneCache::regroup(const SceneData& scene, std::uint32_t node, bool is_mirrored) {
    const auto [mesh, material] = scene.appearances[node];
    const bool is_drawn = mesh != no_index && !scene.nodes.has(node, Hierarchy::hidden);
    const std::uint32_t now =
        is_drawn ? groups_.join({mesh, deformations_of(scene, node, *scene.meshes[mesh]),
                                 is_mirrored, assets_.look(material)})
                 : no_index;
    const std::uint32_t before = std::exchange(group_of_[node], now);
    if (before != no_index) {
        casters_changed_ |= groups_[before].casts_shadow;
        if (before != now) culler_.erase(node);
        groups_.leave(before);
    }
    if (is_drawn && before != now) culler_.insert(node, now, {});
    if (is_drawn && groups_[now].key.deformations != 0) {
        deformed_nodes_.insert(node);
    } else {
        deformed_nodes_.erase(node);
    }
}

void SceneCache::follow_replaced_meshes(SceneData& scene) {
    for (const std::uint32_t mesh : scene.meshes.changes()) {
        if (!scene.meshes.is_live(mesh)) continue;
        for (const std::uint32_t group : groups_.refresh_mesh(mesh)) {
            for (const std::uint32_t node : culler_.objects_in(group))
                scene.nodes.mark_restyled(node);
        }
    }
}

void SceneCache::update_rigid_nodes(const SceneData& scene) {
    for (const std::uint32_t node : scene.nodes.changes()) {
        const Affine<Model, World>& model_to_world = scene.nodes.model_to_world(node);
        const bool is_mirrored = mirrors(model_to_world);
        const bool is_restyled = scene.nodes.has(node, Hierarchy::restyled);
        if (is_restyled) regroup(scene, node, is_mirrored);
        if (group_of_[node] == no_index) {
            if (instances_.continues_run(node)) instances_.write(node, {});
            continue;
        }
        if (groups_[group_of_[node]].key.deformations != 0) continue;
        if (groups_[group_of_[node]].key.is_mirrored != is_mirrored)
            regroup(scene, node, is_mirrored);
        const DrawGroup& group = groups_[group_of_[node]];
        casters_changed_ |= group.casts_shadow;
        culler_.move(node, world_bounds(group.bounds, model_to_world));
        instances_.write(node, instance_of(model_to_world, scene.appearances[node].material));
    }
}

void SceneCache::update_deformed_nodes(const SceneData& scene) {
    deformer_.start_frame(scene);
    for (const std::uint32_t node : deformed_nodes_) {
        const DrawGroup& group = groups_[group_of_[node]];
        const auto [model_to_world, bounds, record] = deformer_.deform(
            scene, node, group.key.deformations, assets_.mesh(group.key.mesh), group.bounds);
        casters_changed_ |= group.casts_shadow;
        if (group.key.is_mirrored != mirrors(model_to_world))
            regroup(scene, node, mirrors(model_to_world));
        culler_.move(node, bounds);
        instances_.write(node,
                         instance_of(model_to_world, scene.appearances[node].material, record));
    }
}

void SceneCache::update(SceneData& scene, FrameSlot& slot, bool may_stream) {
    assets_.update(scene, slot);
    for (const ParticleGroup& particles : scene.overlays.particles) {
        if (particles.texture) assets_.request(scene, particles.texture, true);
    }
    casters_changed_ = assets_.upload(slot, may_stream) || groups_.any_is_animated();
    follow_replaced_meshes(scene);

    group_of_.resize(scene.nodes.capacity(), no_index);
    instances_.reserve(device_, slot, scene.nodes.capacity());
    instances_.begin_writes(slot, scene.nodes.changes().size());
    update_rigid_nodes(scene);
    instances_.end_writes(slot);

    instances_.begin_writes(slot, deformed_nodes_.size());
    update_deformed_nodes(scene);
    instances_.end_writes(slot);
    deformations_ = slot.copy(deformer_.records());
}

void SceneCache::send_late_moves(SceneData& scene, FrameSlot& slot) {
    scene.nodes.update();
    instances_.begin_writes(slot, scene.nodes.changes().size());
    for (const std::uint32_t node : scene.nodes.changes()) {
        if (scene.nodes.has(node, Hierarchy::restyled) || group_of_[node] == no_index) continue;
        if (groups_[group_of_[node]].key.deformations != 0) continue;
        instances_.write(
            node, instance_of(scene.nodes.model_to_world(node), scene.appearances[node].material));
    }
    instances_.end_writes(slot);
}

}  // namespace vergence::render
