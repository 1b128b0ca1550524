#include <cstring>

#include <vergence/gpu/buffer.hpp>
#include <vergence/gpu/commands.hpp>
#include <vergence/gpu/target_images.hpp>

#include "core/fail.hpp"

namespace vergence::gpu {
namespace {

constexpr VkImageLayout copy_source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

PixelSize strip_size(const TargetShape& shape) {
    return {shape.view_size.width * shape.view_count, shape.view_size.height};
}

// Calls `copy(image, layer, x in the image, x in the strip)` for each view, ready to be read.
template <class Copy>
void copy_views(VkCommandBuffer commands, const TargetShape& shape,
                const PerView<NativeImage>& images, VkFormat format, Copy copy) {
    for (const NativeImage image : images) {
        transition(commands, {from_native(image), format}, attachment_layout(format), copy_source);
    }
    for (std::uint32_t view = 0; view < shape.view_count; ++view) {
        const VkImageSubresourceLayers layer{aspects_of(format) & ~VK_IMAGE_ASPECT_STENCIL_BIT, 0,
                                             shape.layer_of(view), 1};
        copy(from_native(images[shape.image_of(view)]), layer,
             static_cast<int>(shape.left_of(view)), static_cast<int>(view * shape.view_size.width));
        // The views' rows interleave, which the validation layer takes for an overlap.
        barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_HOST_BIT);
    }
    for (const NativeImage image : images) {
        transition(commands, {from_native(image), format}, copy_source, attachment_layout(format));
    }
}

template <class Texel>
BasicImage<Texel> download(const Device& device, const TargetShape& shape,
                           const PerView<NativeImage>& images, VkFormat format) {
    const PixelSize size = strip_size(shape);
    auto strip = BasicImage<Texel>::filled(size.width, size.height);
    const Buffer buffer(device, strip.pixels.size() * sizeof(Texel),
                        VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryUse::download);
    device.run([&](VkCommandBuffer commands) {
        copy_views(
            commands, shape, images, format, [&](VkImage image, auto layer, int from, int to) {
                const VkBufferImageCopy region{
                    .bufferOffset = to * sizeof(Texel),
                    .bufferRowLength = size.width,
                    .imageSubresource = layer,
                    .imageOffset = {from, 0, 0},
                    .imageExtent = {shape.view_size.width, size.height, 1}};
                vkCmdCopyImageToBuffer(commands, image, copy_source, buffer.vk(), 1, &region);
            });
    });
    std::memcpy(strip.pixels.data(), buffer.mapped(), buffer.size());
    return strip;
}

template <class Texel>
BasicImage<float> download_fixed_point(const Device& device, const ViewTargets& targets,
                                       std::uint32_t largest) {
    const auto raw = download<Texel>(device, targets.shape, targets.depth,
                                     static_cast<VkFormat>(targets.depth_format));
    auto depth = BasicImage<float>::filled(raw.width, raw.height);
    for (std::size_t i = 0; i < raw.pixels.size(); ++i) {
        depth.pixels[i] = static_cast<float>(raw.pixels[i] & largest) / static_cast<float>(largest);
    }
    return depth;
}

}  // namespace

vergence::Image read_color(const Device& device, const ViewTargets& targets) {
    const auto format = static_cast<VkFormat>(targets.color_format);
    if (format == VK_FORMAT_R8G8B8A8_SRGB) {
        return download<Pixel>(device, targets.shape, targets.color, format);
    }
    // A blit converts any other format, and encodes linear light.
    const TargetImages strip(
        device, {.view_size = targets.shape.view_size, .view_count = targets.shape.view_count});
    const ImageRange converted{from_native(strip.targets().color[0])};
    const auto width = static_cast<int>(targets.shape.view_size.width);
    const auto height = static_cast<int>(targets.shape.view_size.height);
    constexpr VkImageLayout copy_target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    device.run([&](VkCommandBuffer commands) {
        transition(commands, converted, VK_IMAGE_LAYOUT_UNDEFINED, copy_target);
        copy_views(commands, targets.shape, targets.color, format,
                   [&](VkImage image, auto layer, int from, int to) {
                       const VkImageBlit region{layer,
                                                {{from, 0, 0}, {from + width, height, 1}},
                                                {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                                {{to, 0, 0}, {to + width, height, 1}}};
                       vkCmdBlitImage(commands, image, copy_source, converted.image, copy_target, 1,
                                      &region, VK_FILTER_NEAREST);
                   });
        transition(commands, converted, copy_target, attachment_layout(converted.format));
    });
    return download<Pixel>(device, strip.targets().shape, strip.targets().color, converted.format);
}

BasicImage<float> read_depth(const Device& device, const ViewTargets& targets) {
    if (targets.depth.empty()) fail(ErrorCode::bad_argument, "these targets have no depth image");
    const auto format = static_cast<VkFormat>(targets.depth_format);
    switch (format) {
        case VK_FORMAT_D32_SFLOAT:
        case VK_FORMAT_D32_SFLOAT_S8_UINT:
            return download<float>(device, targets.shape, targets.depth, format);
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_D16_UNORM_S8_UINT:
            return download_fixed_point<std::uint16_t>(device, targets, 0xFFFF);
        default:
            return download_fixed_point<std::uint32_t>(device, targets, 0xFF'FFFF);
    }
}

}  // namespace vergence::gpu
