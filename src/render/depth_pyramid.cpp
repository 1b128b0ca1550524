#include "render/depth_pyramid.hpp"

#include <bit>

#include "render/growing_buffer.hpp"

namespace vergence::render {
namespace {

// The finest cells are single pixels, or as many as keeps a view within this many cells each way.
constexpr std::uint32_t most_cells_across = 640;

// Each level's cells are four times as wide as the last's.
constexpr std::uint32_t level_shift = 2;

// As depth_pyramid.comp reads it.
struct PyramidLevel {
    PixelSize size;
    PixelSize source_size;
    std::uint32_t view_stride = 0;
    std::uint32_t start = 0;
    std::uint32_t source_start = 0;
    std::uint32_t left_step = 0;
    std::uint32_t layer_step = 0;
    std::uint32_t shift = level_shift;
};

PixelSize shrunk(PixelSize size, std::uint32_t shift) {
    return {((size.width - 1) >> shift) + 1, ((size.height - 1) >> shift) + 1};
}

void dispatch_level(const ComputeKernel& kernel, VkCommandBuffer commands,
                    const PyramidLevel& level, std::uint32_t views) {
    constexpr std::uint32_t tile_shift = 5;
    const PixelSize groups = shrunk(level.size, tile_shift);
    kernel.set_constants(commands, level);
    vkCmdDispatch(commands, groups.width, groups.height, views);
    gpu::barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                 VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

}  // namespace

void DepthPyramid::make_room(FrameContext& frame) {
    const TargetShape& shape = frame.targets.shape;
    layout_ = {};
    layout_.cell_shift = std::bit_width(
        (std::max(shape.view_size.width, shape.view_size.height) - 1) / most_cells_across);
    // A test spans ten cells, so none needs a level beyond the first that is no wider.
    PixelSize size;
    level_count_ = 0;
    do {
        size = shrunk(shape.view_size, layout_.cell_shift + level_shift * level_count_);
        layout_.level_starts[level_count_++] = layout_.view_stride;
        layout_.view_stride += size.width * size.height;
    } while (std::max(size.width, size.height) > 10);
    render::make_room(cells_, sizeof(float) * layout_.view_stride * shape.view_count, frame.device,
                      frame.slot);
}

void DepthPyramid::build(FrameContext& frame) const {
    const TargetShape& shape = frame.targets.shape;
    const VkFormat format = frame.pipelines.setup().depth_format;
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const auto size_of = [&](std::uint32_t level) {
        return shrunk(shape.view_size, layout_.cell_shift + level_shift * level);
    };
    Kernels& kernels = frame.kernels;
    ComputeKernel& first = frame.pipelines.setup().samples > 1 ? kernels.pyramid_from_samples
                                                               : kernels.pyramid_from_depth;
    for (std::uint32_t image = 0; image < shape.image_count(); ++image) {
        const auto [depth, depth_view] = frame.attachments.depth(frame.targets, image);
        gpu::transition(frame.commands, {depth, format}, gpu::attachment_layout(format), read);
        first.bind(frame.commands,
                   {{cells()}, {.image = {frame.fixtures.nearest_sampler(), depth_view, read}}});
        dispatch_level(
            first, frame.commands,
            {size_of(0), shape.view_size, layout_.view_stride, image * layout_.view_stride, 0,
             shape.left_of(1), shape.layer_of(1), layout_.cell_shift},
            shape.view_count / shape.image_count());
        gpu::transition(frame.commands, {depth, format}, read, gpu::attachment_layout(format));
    }
    kernels.pyramid_shrink.bind(frame.commands, {{cells()}});
    for (std::uint32_t level = 1; level < level_count_; ++level) {
        dispatch_level(kernels.pyramid_shrink, frame.commands,
                       {size_of(level), size_of(level - 1), layout_.view_stride,
                        layout_.level_starts[level], layout_.level_starts[level - 1]},
                       shape.view_count);
    }
}

}  // namespace vergence::render
