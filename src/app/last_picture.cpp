#include "app/last_picture.hpp"

namespace vergence {

void LastPicture::copy(const ViewTargets& targets) {
    if (!commands_) commands_.emplace(device_);
    VkCommandBuffer commands = commands_->begin();
    const TargetShape& shape = targets.shape;
    const auto format = static_cast<VkFormat>(targets.color_format);
    if (!copies_ || copies_->targets().shape != shape ||
        copies_->targets().color_format != targets.color_format) {
        kept_.reset();
        copies_.emplace(device_, shape, format);
    }

    constexpr VkImageLayout drawable = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    constexpr VkImageLayout destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, shape.layer_count()};
    const VkImageCopy whole{.srcSubresource = layers,
                            .dstSubresource = layers,
                            .extent = {shape.image_size().width, shape.image_size().height, 1}};
    for (std::size_t index = 0; index < targets.color.size(); ++index) {
        const gpu::ImageRange from{gpu::from_native(targets.color[index]), format};
        const gpu::ImageRange to{gpu::from_native(copies_->targets().color[index]), format};
        gpu::transition(commands, from, drawable, source);
        gpu::transition(commands, to, drawable, destination);
        vkCmdCopyImage(commands, from.image, source, to.image, destination, 1, &whole);
        gpu::transition(commands, from, source, drawable);
        gpu::transition(commands, to, destination, drawable);
    }
    commands_->submit();
    kept_ = copies_->targets();
}

std::optional<Image> LastPicture::take() {
    if (!kept_) return std::nullopt;
    return gpu::read_color(device_, *std::exchange(kept_, std::nullopt));
}

Image without_holes(Image picture, const RuntimeInfo& info) {
    if (info.capabilities.quad_layers && info.blend_mode == BlendMode::opaque) {
        for (Pixel& pixel : picture.pixels) pixel[3] = 255;
    }
    return picture;
}

}  // namespace vergence
