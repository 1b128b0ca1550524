#include <vergence/gpu/image.hpp>

#include "core/fail.hpp"

namespace vergence::gpu {
namespace {

struct LayoutUse {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
};

LayoutUse use_of(VkImageLayout layout) {
    switch (layout) {
        case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
            return {VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
        case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
            return {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
        case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL:
            return {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
        default:  // Depth belongs here too, since it is resolved in the colour output stage.
            return {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                    VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    }
}

VkImageSubresourceRange subresources(const ImageRange& range, VkImageAspectFlags aspects) {
    return {aspects, range.first_level, range.levels, range.first_layer, range.layers};
}

}  // namespace

Image::Image(const Device& device, const ImageDescription& description)
    : description_(description) {
    const auto [width, height] = description.size;
    const std::uint32_t limit = device.properties().limits.maxImageDimension2D;
    if (width > limit || height > limit) {
        fail(ErrorCode::over_limit,
             "an image of {} x {} is needed, and this GPU's limit is {} a side; try a lower render "
             "scale or another stereo mode",
             width, height, limit);
    }
    image_ = {device, vkCreateImage, vkDestroyImage,
              VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .flags = description.flags,
                                .imageType = VK_IMAGE_TYPE_2D,
                                .format = description.format,
                                .extent = {width, height, 1},
                                .mipLevels = description.levels,
                                .arrayLayers = description.layers,
                                .samples = static_cast<VkSampleCountFlagBits>(description.samples),
                                .usage = description.usage}};
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device.vk(), vk(), &needs);
    memory_ = Memory(device, needs, MemoryUse::device);
    check(vkBindImageMemory(device.vk(), vk(), memory_.vk(), memory_.offset()), "making an image");
}

VkImageAspectFlags aspects_of(VkFormat format) {
    switch (format) {
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_X8_D24_UNORM_PACK32:
        case VK_FORMAT_D32_SFLOAT:
            return VK_IMAGE_ASPECT_DEPTH_BIT;
        case VK_FORMAT_D16_UNORM_S8_UINT:
        case VK_FORMAT_D24_UNORM_S8_UINT:
        case VK_FORMAT_D32_SFLOAT_S8_UINT:
            return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
        default:
            return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

Owned<VkImageView> make_view(const Device& device, const ImageRange& range, VkImageViewType type) {
    const VkImageAspectFlags aspects = aspects_of(range.format) & ~VK_IMAGE_ASPECT_STENCIL_BIT;
    return {device, vkCreateImageView, vkDestroyImageView,
            VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = range.image,
                                  .viewType = type,
                                  .format = range.format,
                                  .subresourceRange = subresources(range, aspects)}};
}

void transition(VkCommandBuffer commands, const ImageRange& range, VkImageLayout from,
                VkImageLayout to) {
    const LayoutUse before = use_of(from);
    const LayoutUse after = use_of(to);
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = before.access,
        .dstAccessMask = after.access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = range.image,
        .subresourceRange = subresources(range, aspects_of(range.format))};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1,
                         &barrier);
}

}  // namespace vergence::gpu
