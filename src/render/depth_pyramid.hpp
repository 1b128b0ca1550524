// For each view, ever coarser grids of the farthest depth that has been drawn.
#pragma once

#include "render/frame_context.hpp"

namespace vergence::render {

class DepthPyramid {
public:
    /// As selection.glsl reads it.
    struct Layout {
        std::uint32_t cell_shift = 0;  ///< A first-level cell is 2 to this power pixels wide.
        std::uint32_t view_stride = 0;
        std::array<std::uint32_t, 16> level_starts{};
    };

    void make_room(FrameContext& frame);
    /// Outside any render pass.
    void build(FrameContext& frame) const;

    const Layout& layout() const { return layout_; }
    BufferRange cells() const { return whole(cells_); }

private:
    PixelSize size_of(const TargetShape& shape, std::uint32_t level) const;
    void copy_first_level(FrameContext& frame, std::uint32_t image) const;
    void sample_first_level(FrameContext& frame, std::uint32_t image) const;

    Layout layout_;
    std::uint32_t level_count_ = 0;
    gpu::Buffer cells_;
};

}  // namespace vergence::render
