// For each view, ever coarser grids of the farthest depth that has been drawn.
#pragma once

#include "render/compute_kernel.hpp"
#include "render/frame_context.hpp"

namespace vergence::render {

class DepthPyramid {
public:
    /// As occlusion.comp reads it.
    struct Layout {
        std::array<std::uint32_t, 16> level_starts{};
        std::uint32_t view_stride = 0;
        std::uint32_t cell_shift = 0;
        std::uint32_t view_count = 0;
    };

    explicit DepthPyramid(const gpu::Device& device);

    void make_room(FrameContext& frame);
    /// Outside any render pass.
    void build(FrameContext& frame) const;

    const Layout& layout() const { return layout_; }
    BufferRange cells() const { return whole(cells_); }

private:
    ComputeKernel from_depth_;
    ComputeKernel from_samples_;
    ComputeKernel halve_;
    Layout layout_;
    std::uint32_t level_count_ = 0;
    gpu::Buffer cells_;
};

}  // namespace vergence::render
