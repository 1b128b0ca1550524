#include "render/depth_pyramid.hpp"

#include "render/growing_buffer.hpp"
#include "shaders/occlusion.hpp"

namespace vergence::render {
namespace {

constexpr VkDescriptorType cells_type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
constexpr VkDescriptorType depth_type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

// As depth_pyramid.comp reads it.
struct PyramidLevel {
    PixelSize size;
    PixelSize source_size;
    std::uint32_t start = 0;
    std::uint32_t source_start = 0;
    std::uint32_t factor = 0;
    std::uint32_t left = 0;
    std::uint32_t layer = 0;
};

PixelSize shrunk(PixelSize size, std::uint32_t shift) {
    return {((size.width - 1) >> shift) + 1, ((size.height - 1) >> shift) + 1};
}

void dispatch_level(const ComputeKernel& kernel, VkCommandBuffer commands,
                    const PyramidLevel& level) {
    const PixelSize groups = shrunk(level.size, 3);
    kernel.dispatch(commands, level, groups.width, groups.height);
}

}  // namespace

DepthPyramid::DepthPyramid(const gpu::Device& device)
    : from_depth_(device, {shaders::pyramid_from_depth_code}, {cells_type, depth_type}),
      from_samples_(device, {shaders::pyramid_from_samples_code}, {cells_type, depth_type}),
      halve_(device, {shaders::pyramid_halve_code}, {cells_type}) {}

void DepthPyramid::make_room(FrameContext& frame) {
    const PixelSize view = frame.targets.shape.view_size;
    layout_ = {.cell_shift = view.width > 1024 ? 3U : 2U,
               .view_count = frame.targets.shape.view_count};
    // A test spans up to four cells, so none needs a level beyond the first that is no wider.
    PixelSize size;
    level_count_ = 0;
    do {
        size = shrunk(view, layout_.cell_shift + level_count_);
        layout_.level_starts[level_count_++] = layout_.view_stride;
        layout_.view_stride += size.width * size.height;
    } while (std::max(size.width, size.height) > 4);
    render::make_room(cells_, sizeof(float) * layout_.view_stride * layout_.view_count,
                      frame.device, frame.slot);
}

void DepthPyramid::build(FrameContext& frame) const {
    const TargetShape& shape = frame.targets.shape;
    const VkFormat format = frame.pipelines.setup().depth_format;
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const auto size_of = [&](std::uint32_t level) {
        return shrunk(shape.view_size, layout_.cell_shift + level);
    };
    const ComputeKernel& first = frame.pipelines.setup().samples > 1 ? from_samples_ : from_depth_;
    for (std::uint32_t image = 0; image < shape.image_count(); ++image) {
        const auto [depth, depth_view] = frame.attachments.depth(frame.targets, image);
        gpu::transition(frame.commands, {depth, format}, gpu::attachment_layout(format), read);
        first.bind(frame.commands,
                   {{cells()}, {.image = {frame.fixtures.nearest_sampler(), depth_view, read}}});
        for (std::uint32_t view = 0; view < shape.view_count; ++view) {
            if (shape.image_of(view) != image) continue;
            dispatch_level(first, frame.commands,
                           {size_of(0), shape.view_size, view * layout_.view_stride, 0,
                            1U << layout_.cell_shift, shape.left_of(view), shape.layer_of(view)});
            compute_barrier(frame.commands);
        }
        gpu::transition(frame.commands, {depth, format}, read, gpu::attachment_layout(format));
    }
    halve_.bind(frame.commands, {{cells()}});
    for (std::uint32_t level = 1; level < level_count_; ++level) {
        for (std::uint32_t view = 0; view < shape.view_count; ++view) {
            const std::uint32_t base = view * layout_.view_stride;
            dispatch_level(halve_, frame.commands,
                           {size_of(level), size_of(level - 1), base + layout_.level_starts[level],
                            base + layout_.level_starts[level - 1], 2});
            compute_barrier(frame.commands);
        }
    }
}

}  // namespace vergence::render
