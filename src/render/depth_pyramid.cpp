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
        size = size_of(shape, level_count_);
        layout_.level_starts[level_count_++] = layout_.view_stride;
        layout_.view_stride += size.width * size.height;
    } while (std::max(size.width, size.height) > 10);
    render::make_room(cells_, sizeof(float) * layout_.view_stride * shape.view_count, frame.device,
                      frame.slot);
}

PixelSize DepthPyramid::size_of(const TargetShape& shape, std::uint32_t level) const {
    return shrunk(shape.view_size, layout_.cell_shift + level_shift * level);
}

void DepthPyramid::copy_first_level(FrameContext& frame, std::uint32_t image) const {
    const TargetShape& shape = frame.targets.shape;
    const gpu::ImageRange depth{frame.attachments.depth(frame.targets, image).first,
                                VK_FORMAT_D32_SFLOAT};
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    PerView<VkBufferImageCopy> regions;
    for (std::uint32_t view = 0; view < shape.view_count; ++view) {
        if (shape.image_of(view) != image) continue;
        regions.push_back(
            {.bufferOffset = sizeof(float) * view * layout_.view_stride,
             .imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, shape.layer_of(view), 1},
             .imageOffset = {static_cast<int>(shape.left_of(view)), 0, 0},
             .imageExtent = {shape.view_size.width, shape.view_size.height, 1}});
    }
    gpu::transition(frame.commands, depth, gpu::attachment_layout(depth.format), source);
    vkCmdCopyImageToBuffer(frame.commands, depth.image, source, cells_.vk(),
                           static_cast<std::uint32_t>(regions.size()), &regions[0]);
    gpu::transition(frame.commands, depth, source, gpu::attachment_layout(depth.format));
    gpu::barrier(frame.commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                 VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

void DepthPyramid::sample_first_level(FrameContext& frame, std::uint32_t image) const {
    const TargetShape& shape = frame.targets.shape;
    const VkFormat format = frame.pipelines.setup().depth_format;
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    ComputeKernel& kernel = frame.pipelines.setup().samples > 1 ? frame.kernels.pyramid_from_samples
                                                                : frame.kernels.pyramid_from_depth;
    const auto [depth, depth_view] = frame.attachments.depth(frame.targets, image);
    gpu::transition(frame.commands, {depth, format}, gpu::attachment_layout(format), read);
    kernel.bind(frame.commands,
                {{cells()}, {.image = {frame.fixtures.nearest_sampler(), depth_view, read}}});
    dispatch_level(
        kernel, frame.commands,
        {size_of(shape, 0), shape.view_size, layout_.view_stride, image * layout_.view_stride, 0,
         shape.left_of(1), shape.layer_of(1), layout_.cell_shift},
        shape.view_count / shape.image_count());
    gpu::transition(frame.commands, {depth, format}, read, gpu::attachment_layout(format));
}

void DepthPyramid::build(FrameContext& frame) const {
    const TargetShape& shape = frame.targets.shape;
    const PipelineSetup& setup = frame.pipelines.setup();
    const bool is_plain_copy =
        layout_.cell_shift == 0 && setup.samples == 1 && setup.depth_format == VK_FORMAT_D32_SFLOAT;
    for (std::uint32_t image = 0; image < shape.image_count(); ++image)
        is_plain_copy ? copy_first_level(frame, image) : sample_first_level(frame, image);
    ComputeKernel& shrink = frame.kernels.pyramid_shrink;
    shrink.bind(frame.commands, {{cells()}});
    for (std::uint32_t level = 1; level < level_count_; ++level) {
        dispatch_level(shrink, frame.commands,
                       {size_of(shape, level), size_of(shape, level - 1), layout_.view_stride,
                        layout_.level_starts[level], layout_.level_starts[level - 1]},
                       shape.view_count);
    }
}

}  // namespace vergence::render
