#include "render/foveation.hpp"

#include <algorithm>

namespace vergence::render {
namespace {

// From the lens's axis. Eyes seldom turn further than the first before the head follows.
constexpr Angle full_rate_within = 28_deg;
constexpr Angle half_rate_within = 45_deg;
constexpr VkImageLayout rate_layout = VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR;

PixelSize tiles_over(PixelSize size, PixelSize tile) {
    return {(size.width - 1) / tile.width + 1, (size.height - 1) / tile.height + 1};
}

// Runtimes report fields of view that vary slightly from frame to frame.
bool look_alike(const View& a, const View& b) {
    const Tangents &one = a.tangents, &other = b.tangents;
    return length(Vec4{one.left - other.left, one.right - other.right, one.down - other.down,
                       one.up - other.up}) < 0.02F;
}

}  // namespace

std::vector<std::uint8_t> shading_rates(const TargetShape& shape, std::uint32_t image,
                                        const PerView<View>& views, PixelSize tile) {
    const PixelSize tiles = tiles_over(shape.image_size(), tile);
    const auto [width, height] = shape.view_size;
    const auto share = [](std::uint32_t pixel, std::uint32_t size) {
        return static_cast<float>(pixel) / static_cast<float>(size);
    };
    std::vector<std::uint8_t> rates;
    for (std::uint32_t row = 0; row < tiles.height * shape.layer_count(); ++row) {
        for (std::uint32_t column = 0; column < tiles.width; ++column) {
            const std::uint32_t x =
                std::min(column * tile.width + tile.width / 2, shape.image_size().width - 1);
            const std::uint32_t y = row % tiles.height * tile.height + tile.height / 2;
            const Tangents& view = views[image + row / tiles.height + x / width].tangents;
            const float off_axis = length(Vec2{view.left + view.width() * share(x % width, width),
                                               view.up - view.height() * share(y, height)});
            const int halvings = off_axis < tan(full_rate_within)   ? 0
                                 : off_axis < tan(half_rate_within) ? 1
                                                                    : 2;
            rates.push_back(static_cast<std::uint8_t>(halvings << 2 | halvings));
        }
    }
    return rates;
}

void Foveation::aim(const gpu::Device& device, const TargetShape& shape, const PerView<View>& views,
                    FrameSlot& slot) {
    if (std::ranges::equal(views, aimed_for_, look_alike)) return;
    slot.retire(std::exchange(images_, {}));
    const PixelSize tile{device.shading_rate_texel().width, device.shading_rate_texel().height};
    const PixelSize tiles = tiles_over(shape.image_size(), tile);
    for (std::uint32_t image = 0; image < shape.image_count(); ++image) {
        SampledImage& made = images_.emplace_back();
        made.image = {device,
                      {VK_FORMAT_R8_UINT, tiles,
                       VK_IMAGE_USAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR |
                           VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                       shape.layer_count()}};
        const gpu::ImageRange all{made.image.vk(), VK_FORMAT_R8_UINT};
        made.view = gpu::make_view(device, all, VK_IMAGE_VIEW_TYPE_2D_ARRAY);
        const BufferRange rates = slot.copy(shading_rates(shape, image, views, tile));
        const VkBufferImageCopy region{
            .bufferOffset = rates.offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, shape.layer_count()},
            .imageExtent = {tiles.width, tiles.height, 1}};
        gpu::transition(slot.drawing(), all, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdCopyBufferToImage(slot.drawing(), rates.buffer, all.image,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        gpu::transition(slot.drawing(), all, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, rate_layout);
    }
    aimed_for_ = views;
}

VkRenderingFragmentShadingRateAttachmentInfoKHR Foveation::attachment(const gpu::Device& device,
                                                                      std::uint32_t image) const {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR,
            .imageView = images_[image].view.get(),
            .imageLayout = rate_layout,
            .shadingRateAttachmentTexelSize = device.shading_rate_texel()};
}

}  // namespace vergence::render
