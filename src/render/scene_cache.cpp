#include "render/scene_cache.hpp"

#include "render/world_bounds.hpp"

namespace vergence::render {
namespace {

InstanceData instance_of(const SceneData& scene, std::uint32_t node,
                         const Affine<Model, World>& model_to_world) {
    const auto& [linear, position] = model_to_world;
    const Vec3& scale = scene.nodes.scale(node);
    return {{extend(linear.row(0), scale.x), extend(linear.row(1), scale.y),
             extend(linear.row(2), scale.z)},
            position.xyz(),
            scene.appearances[node].material};
}

bool mirrors(const Affine<Model, World>& model_to_world) {
    return determinant(model_to_world.linear) < 0;
}

}  // namespace

void SceneCache::enter(std::uint32_t node, std::uint32_t group) {
    if (throngs_.has(group)) return throngs_.insert(node, group);
    culler_.insert(node, group, {});
    if (!Throngs::suit(groups_[group])) return;
    for (const std::uint32_t member : culler_.objects_in(group)) {
        culler_.erase(member);
        throngs_.insert(member, group);
    }
}

void SceneCache::leave(std::uint32_t node, std::uint32_t group) {
    if (throngs_.holds(node)) {
        throngs_.erase(node, group);
    } else {
        culler_.erase(node);
    }
}

void SceneCache::regroup(const SceneData& scene, std::uint32_t node, bool is_mirrored) {
    const auto [mesh, material] = scene.appearances[node];
    const bool is_drawn = mesh != no_index && !scene.nodes.has(node, Hierarchy::hidden);
    std::uint32_t now = no_index;
    if (is_drawn) {
        const GroupKey key{mesh, deformations_of(scene, node, *scene.meshes[mesh]), is_mirrored,
                           scene.nodes.has(node, Hierarchy::outlined), assets_.look(material)};
        if (group_of_[node] != no_index && groups_[group_of_[node]].key == key) return;
        now = groups_.join(key);
    }
    const std::uint32_t before = std::exchange(group_of_[node], now);
    if (before != no_index) {
        if (groups_[before].casts_shadow) casters_.note_change();
        leave(node, before);
        groups_.leave(before);
    }
    if (is_drawn) enter(node, now);
    if (is_drawn && groups_[now].key.deformations != 0) {
        deformed_nodes_.insert(node);
    } else if (!deformed_nodes_.empty()) {
        deformed_nodes_.erase(node);
    }
}

void SceneCache::follow_replaced_meshes(SceneData& scene) {
    for (const std::uint32_t mesh : scene.meshes.changes()) {
        if (!scene.meshes.is_live(mesh)) continue;
        for (const auto& [group, was_caster] : groups_.refresh_mesh(mesh)) {
            if (was_caster && !groups_[group].casts_shadow) casters_.lose_track();
            throngs_.forget_candidates();
            for (const std::uint32_t node :
                 throngs_.has(group) ? throngs_.objects_in(group) : culler_.objects_in(group)) {
                scene.nodes.mark_restyled(node);
            }
        }
    }
}

bool SceneCache::has_few_changes(const SceneData& scene) const {
    constexpr std::size_t few = 512;
    return (pipelines_.setup().features & feature::shadows) != 0 &&
           scene.nodes.changes().blocks().size() <= few &&
           scene.nodes.changes().count() + deformed_nodes_.size() <= few;
}

template <class Visit>
void SceneCache::for_each_changed_caster(const SceneData& scene, Visit visit) const {
    scene.nodes.changes().for_each([&](std::uint32_t node) {
        if (node < group_of_.size() && group_of_[node] != no_index &&
            groups_[group_of_[node]].casts_shadow)
            visit(node);
    });
}

Sphere<World> SceneCache::bounds_of(const SceneData& scene, std::uint32_t node) const {
    return world_bounds(groups_[group_of_[node]].bounds, scene.nodes.model_to_world(node));
}

void SceneCache::update_node(const SceneData& scene, std::uint32_t node) {
    if (scene.nodes.has(node, Hierarchy::restyled))
        regroup(scene, node, scene.nodes.has(node, Hierarchy::mirrored));
    if (group_of_[node] == no_index) return;
    const DrawGroup& group = groups_[group_of_[node]];
    if (group.key.deformations != 0) return;
    if (group.casts_shadow) casters_.note_change();
    const Affine<Model, World> model_to_world = scene.nodes.model_to_world(node);
    instances_.write(node, instance_of(scene, node, model_to_world));
    if (!throngs_.holds(node)) {
        culler_.move(node, world_bounds(group.bounds, model_to_world));
    } else if (!scene.nodes.has(node, Hierarchy::is_billboard | Hierarchy::has_children)) {
        placer_.adopt(scene.nodes, node, group.casts_shadow);
    }
}

void SceneCache::update_deformed_nodes(const SceneData& scene, FrameSlot& slot) {
    deformations_ = instances_.range();  // Something must be bound.
    if (deformed_nodes_.empty()) return;
    deformer_.start_frame(scene);
    instances_.begin_writes(slot, deformed_nodes_.size());
    for (const std::uint32_t node : deformed_nodes_) {
        const DrawGroup& group = groups_[group_of_[node]];
        const auto [model_to_world, bounds, record] = deformer_.deform(
            scene, node, group.key.deformations, assets_.mesh(group.key.mesh), group.bounds);
        if (group.casts_shadow) casters_.note_change();
        if (group.casts_shadow && casters_.is_following()) {
            casters_.leave(node);
            casters_.arrive(node, bounds);
        }
        if (group.key.is_mirrored != mirrors(model_to_world))
            regroup(scene, node, mirrors(model_to_world));
        culler_.move(node, bounds);
        InstanceData instance = instance_of(scene, node, model_to_world);
        instance.axes[0].w = std::bit_cast<float>(record);  // See instance.glsl.
        instances_.write(node, instance);
    }
    instances_.end_writes(slot);
    deformations_ = slot.copy(deformer_.records());
}

void SceneCache::update_nodes(const SceneData& scene, FrameSlot& slot) {
    unplaced_.clear();
    placer_.take_moves(scene.nodes, slot).for_each([&](std::uint32_t node) {
        unplaced_.push_back(node);
    });
    if (placer_.took_a_caster()) casters_.note_change();
    instances_.begin_writes(slot, unplaced_.size());
    for (std::size_t i = 0; i < unplaced_.size(); ++i) {
        // Scattered nodes miss the cache, and these misses overlap.
        const std::uint32_t soon = unplaced_[std::min(i + 4, unplaced_.size() - 1)];
        scene.prefetch(soon);
        hwy::Prefetch(&group_of_[soon]);
        throngs_.prefetch(soon);
        update_node(scene, unplaced_[i]);
    }
    instances_.end_writes(slot);
    placer_.send(device_, slot, scene.nodes, kernels_.place, instances_.range());
    throngs_.upload(device_, slot, pipelines_.setup());
}

void SceneCache::update(SceneData& scene, FrameSlot& slot, bool may_stream) {
    assets_.update(scene, slot, may_stream);
    for (const ParticleGroup& particles : scene.overlays.particles) {
        if (particles.texture) assets_.request(scene, particles.texture, true);
    }
    assets_.upload(slot, may_stream);
    const bool is_repainted =
        !scene.materials.changes().empty() || !scene.textures.changes().empty();
    if (groups_.any_is_animated() || (is_repainted && groups_.any_is_cut_out()))
        casters_.lose_track();
    if (!scene.meshes.changes().empty()) follow_replaced_meshes(scene);

    GpuArray<InstanceData>::check_fits(device_, scene.nodes.capacity(), "nodes");
    group_of_.resize(scene.nodes.capacity(), no_index);
    throngs_.allow(scene.nodes.capacity());
    instances_.reserve(device_, slot, scene.nodes.capacity());

    casters_.start_frame(has_few_changes(scene));
    if (casters_.is_following())
        for_each_changed_caster(scene, [&](std::uint32_t node) { casters_.leave(node); });
    update_nodes(scene, slot);
    update_deformed_nodes(scene, slot);
    if (casters_.is_following()) {
        for_each_changed_caster(scene, [&](std::uint32_t node) {
            if (!deformed_nodes_.contains(node)) casters_.arrive(node, bounds_of(scene, node));
        });
    }
    casters_.end_frame();
}

void SceneCache::send_late_moves(SceneData& scene, FrameSlot& slot) {
    scene.nodes.update();
    instances_.begin_writes(slot, scene.nodes.changes().count());
    scene.nodes.changes().for_each([&](std::uint32_t node) {
        if (scene.nodes.has(node, Hierarchy::restyled) || group_of_[node] == no_index) return;
        if (groups_[group_of_[node]].key.deformations != 0) return;
        instances_.write(node, instance_of(scene, node, scene.nodes.model_to_world(node)));
    });
    instances_.end_writes(slot);
    // Their shadows are drawn here, and may have moved on by the next frame.
    if (has_few_changes(scene))
        for_each_changed_caster(
            scene, [&](std::uint32_t node) { casters_.touch(bounds_of(scene, node)); });
}

}  // namespace vergence::render
