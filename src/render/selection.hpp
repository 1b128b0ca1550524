// Has the GPU choose among candidates, and holds its choice.
#pragma once

#include "render/depth_pyramid.hpp"

namespace vergence::render {

/// What all of a frame's selections share.
struct SelectionBasis {
    /// For each node, its detail level and whether it was hidden.
    gpu::Buffer verdicts;
    float detail_tolerance = 0;
};

struct SelectionRules {
    MeshPass pass = MeshPass::color;
    /// None if the CPU has culled the candidates, which then keep their views and level.
    std::span<const ViewVolume> volumes{};
    /// Leaves out what was hidden in the last frame.
    bool trusts_verdicts = false;
    /// With this, only what was left out and now proves to show is chosen.
    const DepthPyramid* reveal_against = nullptr;
};

class Selection {
public:
    /// Outside any render pass. `candidates` must last until they are drawn.
    void run(FrameContext& frame, SelectionBasis& basis, const Candidates& candidates,
             const BufferRange& objects, const SelectionRules& rules);
    /// What the last `run` chose.
    void draw(FrameContext& frame) const;

private:
    const Candidates* candidates_ = nullptr;
    MeshPass pass_{};
    gpu::Buffer chosen_;
    gpu::Buffer commands_;
};

}  // namespace vergence::render
