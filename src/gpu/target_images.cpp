#include <vergence/gpu/target_images.hpp>

#include <random>

namespace vergence::gpu {

TargetImages::TargetImages(const Device& device, const TargetShape& shape, VkFormat color_format,
                           VkFormat depth_format)
    : targets_{.shape = shape, .color_format = color_format, .depth_format = depth_format} {
    std::random_device random;
    targets_.generation = std::uint64_t{random()} << 32 | random();

    const auto add = [&](VkFormat format, VkImageUsageFlags usage) {
        usage |= VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        const ImageDescription description{format, shape.image_size(), usage, shape.layer_count()};
        return to_native(images_.emplace_back(device, description).vk());
    };
    for (std::uint32_t image = 0; image < shape.image_count(); ++image) {
        targets_.color.push_back(add(color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT));
        if (depth_format == VK_FORMAT_UNDEFINED) continue;
        targets_.depth.push_back(add(depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT));
    }
    device.run([&](VkCommandBuffer commands) {
        for (const Image& image : images_) {
            const VkFormat format = image.description().format;
            transition(commands, {image.vk(), format}, VK_IMAGE_LAYOUT_UNDEFINED,
                       attachment_layout(format));
        }
    });
}

}  // namespace vergence::gpu
