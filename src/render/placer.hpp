// Sends the poses of moved leaves to the GPU as they are stored, and has it work out their world
// transforms. The CPU so handles a block of nodes at a time, and copies their bytes.
#pragma once

#include "render/gpu_array.hpp"
#include "render/kernels.hpp"
#include "render/moved_nodes.hpp"

namespace vergence::render {

class Placer {
public:
    /// Takes the changed nodes that it has adopted, and returns the rest.
    const IndexSet& take_moves(const Hierarchy& nodes, FrameSlot& slot);
    bool took_a_caster() const { return took_a_caster_; }

    /// For one of the rest, whose instance the caller writes. It is given back when more than its
    /// pose or its parent's transform changes. Not for a billboard or a node with children.
    void adopt(const Hierarchy& nodes, std::uint32_t node, bool casts_shadow);

    void send(const gpu::Device& device, FrameSlot& slot, const Hierarchy& nodes,
              ComputeKernel& kernel, const BufferRange& instances);

private:
    void send_parents(FrameSlot& slot, const Hierarchy& nodes);

    // These two have a bit for each node, by block.
    std::vector<std::uint32_t> adopted_;
    std::vector<std::uint32_t> casters_;
    std::vector<MovedBlock> blocks_;
    BufferRange locals_{};
    IndexSet rest_;
    bool took_a_caster_ = false;
    // These three go by place in `Hierarchy::worlds`.
    std::vector<bool> is_followed_;
    IndexSet stale_parents_;
    GpuArray<Affine<Model, World>> parents_;
};

}  // namespace vergence::render
