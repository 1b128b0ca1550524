// Keeps the culler and the GPU in step with one scene, at a cost that follows what changed.
#pragma once

#include <set>

#include "render/caster_changes.hpp"
#include "render/deformer.hpp"
#include "render/placer.hpp"
#include "render/throngs.hpp"

namespace vergence::render {

class SceneCache {
public:
    SceneCache(const gpu::Device& device, Fixtures& fixtures, Pipelines& pipelines,
               Kernels& kernels)
        : device_(device),
          pipelines_(pipelines),
          kernels_(kernels),
          assets_(device, fixtures),
          groups_(assets_, pipelines, culler_),
          throngs_(assets_, groups_) {}

    /// Call it between the scene's `start_reading` and `finish_reading`.
    void update(SceneData& scene, FrameSlot& slot, bool may_stream);
    /// Sends the nodes that have only moved since `update`, and leaves them on the scene's list.
    void send_late_moves(SceneData& scene, FrameSlot& slot);

    AssetCache& assets() { return assets_; }
    Culler& culler() { return culler_; }
    const DrawGroups& groups() const { return groups_; }
    const Throngs& throngs() const { return throngs_; }
    VkBufferView instances() const { return instances_.texels(); }
    BufferRange deformations() const { return deformations_; }
    const CasterChanges::Revision& caster_changes() const { return casters_.last(); }

private:
    void enter(std::uint32_t node, std::uint32_t group);
    void leave(std::uint32_t node, std::uint32_t group);
    void regroup(const SceneData& scene, std::uint32_t node, bool is_mirrored);
    void follow_replaced_meshes(SceneData& scene);
    bool has_few_changes(const SceneData& scene) const;
    template <class Visit>
    void for_each_changed_caster(const SceneData& scene, Visit visit) const;
    Sphere<World> bounds_of(const SceneData& scene, std::uint32_t node) const;
    void update_nodes(const SceneData& scene, FrameSlot& slot);
    void update_node(const SceneData& scene, std::uint32_t node);
    void update_deformed_nodes(const SceneData& scene, FrameSlot& slot);

    const gpu::Device& device_;
    const Pipelines& pipelines_;
    Kernels& kernels_;
    AssetCache assets_;
    Culler culler_;
    DrawGroups groups_;
    Throngs throngs_;
    Placer placer_;
    Deformer deformer_;
    GpuArray<InstanceData> instances_;
    BufferRange deformations_{};
    std::vector<std::uint32_t> group_of_;  // By node; `no_index` for one that draws nothing.
    std::vector<std::uint32_t> unplaced_;
    std::set<std::uint32_t> deformed_nodes_;
    CasterChanges casters_;
};

}  // namespace vergence::render
