// What the views see in one frame. The CPU culls small groups, and the GPU culls throngs.
#pragma once

#include "render/selection.hpp"

namespace vergence::render {

class Visibility {
public:
    explicit Visibility(SceneCache& cache) : listed_(cache.assets(), cache.groups()) {}

    /// The CPU's part, which comes before any pass is prepared.
    void cull(FrameContext& frame, const LateMargin& margin);
    /// The GPU's part, which comes after all are.
    void select(FrameContext& frame);

    const PerView<ViewVolume>& volumes() const { return volumes_; }
    /// All but the throngs.
    const BatchList& batches() const { return batches_; }
    const DrawBuffers& batch_buffers() const { return buffers_; }
    SelectionBasis& basis() { return basis_; }
    /// The opaque ones, summed over the views. Those of throngs are from two frames ago.
    std::uint64_t triangles() const { return triangles_; }

    /// Makes `draw_opaque` leave out what was hidden in the last frame. `reveal` must then follow.
    void draw_in_two_phases() { has_two_phases_ = true; }
    bool has_two_phases() const { return has_two_phases_; }
    void draw_opaque(FrameContext& frame);
    void reveal(FrameContext& frame, const DepthPyramid& pyramid);
    void draw_revealed(FrameContext& frame) const;

private:
    // What one phase draws.
    struct Phase {
        Selection batches;
        Selection throngs;
    };

    PerView<ViewVolume> volumes_;
    BatchList batches_;
    DrawBuffers buffers_;
    std::vector<Draw> opaque_draws_;
    std::uint64_t triangles_ = 0;
    bool has_two_phases_ = false;
    SelectionBasis basis_;
    Candidates listed_;
    Phase first_;
    Phase second_;
};

}  // namespace vergence::render
