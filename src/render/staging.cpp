#include "render/staging.hpp"

namespace vergence::render {
namespace {

VkExtent3D level_extent(const gpu::ImageDescription& image, std::uint32_t level) {
    return {std::max(image.size.width >> level, 1U), std::max(image.size.height >> level, 1U), 1};
}

VkOffset3D far_corner(const gpu::ImageDescription& image, std::uint32_t level) {
    const VkExtent3D extent = level_extent(image, level);
    return {static_cast<int>(extent.width), static_cast<int>(extent.height), 1};
}

VkDeviceSize bytes_before(const gpu::ImageDescription& image, std::uint32_t level) {
    VkDeviceSize bytes = 0;
    while (level-- > 0) {
        const VkExtent3D extent = level_extent(image, level);
        bytes += VkDeviceSize{4} * extent.width * extent.height * image.layers;
    }
    return bytes;
}

}  // namespace

Staging::Copy& Staging::add_copy(VkDeviceSize size) {
    copies_.push_back({{*device_, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::MemoryUse::upload}});
    return copies_.back();
}

std::byte* Staging::make(gpu::Buffer& buffer, VkDeviceSize size, VkBufferUsageFlags usage) {
    buffer = {*device_, size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::MemoryUse::device};
    Copy& copy = add_copy(size);
    copy.buffer = buffer.vk();
    return copy.source.mapped();
}

std::byte* Staging::make(SampledImage& image, gpu::ImageDescription description,
                         std::uint32_t given_levels) {
    const bool is_cube = description.layers == 6;
    description.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                        VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (is_cube) description.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    image.image = {*device_, description};
    image.view = gpu::make_view(*device_, {image.image.vk(), description.format},
                                is_cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D);
    Copy& copy = add_copy(bytes_before(description, given_levels));
    copy.image = &image.image;
    copy.given_levels = given_levels;
    return copy.source.mapped();
}

void Staging::record_image(VkCommandBuffer commands, const Copy& copy) {
    constexpr VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageLayout read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const gpu::ImageDescription& description = copy.image->description();
    const gpu::ImageRange all{copy.image->vk(), description.format};
    const auto layers_of = [&](std::uint32_t level) {
        return VkImageSubresourceLayers{VK_IMAGE_ASPECT_COLOR_BIT, level, 0, description.layers};
    };
    gpu::transition(commands, all, VK_IMAGE_LAYOUT_UNDEFINED, written);
    for (std::uint32_t level = 0; level < description.levels; ++level) {
        if (level < copy.given_levels) {
            const VkBufferImageCopy region{.bufferOffset = bytes_before(description, level),
                                           .imageSubresource = layers_of(level),
                                           .imageExtent = level_extent(description, level)};
            vkCmdCopyBufferToImage(commands, copy.source.vk(), all.image, written, 1, &region);
        } else {
            const VkImageBlit region{layers_of(level - 1),
                                     {{}, far_corner(description, level - 1)},
                                     layers_of(level),
                                     {{}, far_corner(description, level)}};
            vkCmdBlitImage(commands, all.image, read, all.image, written, 1, &region,
                           VK_FILTER_LINEAR);
        }
        gpu::transition(commands, {.image = all.image, .first_level = level, .levels = 1}, written,
                        read);
    }
    gpu::transition(commands, all, read, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void Staging::record(VkCommandBuffer commands) const {
    for (const Copy& copy : copies_) {
        if (copy.image != nullptr) {
            record_image(commands, copy);
        } else {
            const VkBufferCopy all{0, 0, copy.source.size()};
            vkCmdCopyBuffer(commands, copy.source.vk(), copy.buffer, 1, &all);
        }
    }
}

}  // namespace vergence::render
