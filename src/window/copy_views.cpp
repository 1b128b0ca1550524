#include "window/copy_views.hpp"

#include <algorithm>

namespace vergence {
namespace {

constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

void after_transfer(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const bool presents = to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = presents ? VkAccessFlags{} : VkAccessFlags{VK_ACCESS_TRANSFER_WRITE_BIT},
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole_image};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void transition_targets(VkCommandBuffer commands, const ViewTargets& targets, VkImageLayout from,
                        VkImageLayout to) {
    for (const NativeImage image : targets.color) {
        gpu::transition(commands,
                        {gpu::from_native(image), static_cast<VkFormat>(targets.color_format)},
                        from, to);
    }
}

void blit_views(VkCommandBuffer commands, const ViewTargets& targets, MirrorViews views,
                VkImage window_image, PixelSize window_size) {
    // Of four views, the first two are the wide ones.
    const TargetShape& shape = targets.shape;
    const std::uint32_t eyes = std::min(shape.view_count, 2U);
    const std::uint32_t first = views == MirrorViews::right ? eyes - 1 : 0;
    const std::uint32_t count = views == MirrorViews::both ? eyes : 1;

    const auto [view_width, view_height] = shape.view_size;
    const double scale = std::min(window_size.width / (1.0 * count * view_width),
                                  window_size.height / (1.0 * view_height));
    const auto width = static_cast<std::int32_t>(view_width * scale + 1e-6);
    const auto height = static_cast<std::int32_t>(view_height * scale + 1e-6);
    if (width == 0 || height == 0) return;
    auto left = static_cast<std::int32_t>(window_size.width - count * width) / 2;
    const auto top = static_cast<std::int32_t>(window_size.height - height) / 2;

    for (std::uint32_t view = first; view < first + count; ++view, left += width) {
        const auto from = static_cast<std::int32_t>(shape.left_of(view));
        const VkImageBlit blit{
            .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, shape.layer_of(view), 1},
            .srcOffsets = {{from, 0, 0},
                           {from + static_cast<std::int32_t>(view_width),
                            static_cast<std::int32_t>(view_height), 1}},
            .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
            .dstOffsets = {{left, top, 0}, {left + width, top + height, 1}}};
        // After the clear.
        after_transfer(commands, window_image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdBlitImage(commands, gpu::from_native(targets.color[shape.image_of(view)]),
                       VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, window_image,
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_LINEAR);
    }
}

}  // namespace

void copy_views(VkCommandBuffer commands, const ViewTargets& targets, MirrorViews views,
                VkImage window_image, PixelSize window_size) {
    after_transfer(commands, window_image, VK_IMAGE_LAYOUT_UNDEFINED,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    const VkClearColorValue black{.float32 = {0, 0, 0, 1}};
    vkCmdClearColorImage(commands, window_image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &black, 1,
                         &whole_image);
    transition_targets(commands, targets, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                       VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    blit_views(commands, targets, views, window_image, window_size);
    transition_targets(commands, targets, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                       VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    after_transfer(commands, window_image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                   VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

}  // namespace vergence
