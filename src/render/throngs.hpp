// A throng is a group so large that the GPU culls it. The CPU then keeps only who is in it, and its
// cost in a frame does not grow with their number.
#pragma once

#include <hwy/cache_control.h>

#include "render/candidates.hpp"
#include "render/gpu_array.hpp"

namespace vergence::render {

class Throngs {
public:
    Throngs(const AssetCache& assets, const DrawGroups& groups)
        : groups_(groups), for_color_(assets, groups), for_shadow_(assets, groups) {}

    /// Whether a group would be better off as a throng.
    static bool suit(const DrawGroup& group);
    bool has(std::uint32_t group) const {
        return group < throngs_.size() && !throngs_[group].empty();
    }
    std::vector<std::uint32_t> objects_in(std::uint32_t group) const;
    bool holds(std::uint32_t object) const { return places_[object] != no_index; }

    /// Makes room for the objects below `end`.
    void allow(std::size_t end) { places_.resize(end, no_index); }
    void prefetch(std::uint32_t object) const { hwy::Prefetch(&places_[object]); }

    void insert(std::uint32_t object, std::uint32_t group);
    void erase(std::uint32_t object, std::uint32_t group);
    /// Call it when a throng's group has been described anew.
    void forget_candidates() { listed_for_.reset(); }

    /// After the frame's changes.
    void upload(const gpu::Device& device, FrameSlot& slot, const PipelineSetup& setup);
    BufferRange members() const { return on_gpu_.range(); }
    const Candidates& candidates(MeshPass pass) const {
        return pass == MeshPass::shadow ? for_shadow_ : for_color_;
    }

private:
    // The least that can be sent.
    using Quad = std::array<std::uint32_t, 4>;

    std::uint32_t& member(std::uint32_t place) { return members_[place / 4][place % 4]; }

    void put(std::uint32_t object, std::uint32_t place);
    void list_candidates(const PipelineSetup& setup);

    const DrawGroups& groups_;
    // By group. Each run starts a page, and all but the last fill theirs.
    std::vector<std::vector<Candidates::Run>> throngs_;
    std::vector<Quad> members_;
    std::vector<std::uint32_t> vacant_pages_;  // Where they start.
    IndexSet changed_quads_;
    std::vector<std::uint32_t> places_;  // By object.
    GpuArray<Quad> on_gpu_;
    std::optional<PipelineSetup> listed_for_;
    std::vector<std::uint32_t> order_;
    Candidates for_color_;
    Candidates for_shadow_;
};

}  // namespace vergence::render
