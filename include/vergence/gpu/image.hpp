// GPU images, their views and their layouts.
#pragma once

#include <vergence/core/view_targets.hpp>
#include <vergence/gpu/memory.hpp>
#include <vergence/gpu/owned.hpp>

namespace vergence::gpu {

struct ImageDescription {
    VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;
    PixelSize size{};
    VkImageUsageFlags usage = 0;
    std::uint32_t layers = 1;
    std::uint32_t levels = 1;
    std::uint32_t samples = 1;
    VkImageCreateFlags flags = 0;
};

class Image {
public:
    Image() = default;
    Image(const Device& device, const ImageDescription& description);

    VkImage vk() const { return image_.get(); }
    const ImageDescription& description() const { return description_; }

private:
    Memory memory_;
    Owned<VkImage> image_;
    ImageDescription description_;
};

inline NativeImage to_native(VkImage image) {
    return reinterpret_cast<NativeImage>(image);
}

inline VkImage from_native(NativeImage image) {
    return reinterpret_cast<VkImage>(image);
}

/// Colour, depth, or depth and stencil.
VkImageAspectFlags aspects_of(VkFormat format);

inline VkImageLayout attachment_layout(VkFormat format) {
    return aspects_of(format) == VK_IMAGE_ASPECT_COLOR_BIT
               ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
               : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
}

/// Every level of an image, and every layer unless told otherwise.
struct ImageRange {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;
    std::uint32_t first_layer = 0;
    std::uint32_t layers = VK_REMAINING_ARRAY_LAYERS;
    std::uint32_t first_level = 0;
    std::uint32_t levels = VK_REMAINING_MIP_LEVELS;
};

/// A view of a depth and stencil image shows only the depth.
Owned<VkImageView> make_view(const Device& device, const ImageRange& range, VkImageViewType type);

/// Changes the layout, after all that used the old one and before all that will use the new one.
void transition(VkCommandBuffer commands, const ImageRange& range, VkImageLayout from,
                VkImageLayout to);

}  // namespace vergence::gpu
