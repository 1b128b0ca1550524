#include "render/attachments.hpp"

namespace vergence::render {
namespace {

// Draws into `own` and resolves into `target`, or into whichever of them there is.
VkRenderingAttachmentInfo attachment(VkImageView own, VkImageView target, VkFormat format,
                                     const Stretch& stretch) {
    const bool keeps = !stretch.is_last || own == VK_NULL_HANDLE;
    VkRenderingAttachmentInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = own != VK_NULL_HANDLE ? own : target,
        .imageLayout = gpu::attachment_layout(format),
        .loadOp = stretch.is_first ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = keeps ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE};
    const bool is_color = gpu::aspects_of(format) == VK_IMAGE_ASPECT_COLOR_BIT;
    if (own != VK_NULL_HANDLE && target != VK_NULL_HANDLE &&
        (is_color ? stretch.resolves : stretch.is_last)) {
        // A mean of depths would be a surface that is not there.
        info.resolveMode = is_color ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
        info.resolveImageView = target;
        info.resolveImageLayout = info.imageLayout;
    }
    return info;
}

}  // namespace

void begin_rendering(VkCommandBuffer commands, PixelSize size, const VkRect2D& area,
                     std::uint32_t view_mask, const VkRenderingAttachmentInfo* color,
                     const VkRenderingAttachmentInfo& depth, const void* more) {
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .pNext = more,
                               .renderArea = area,
                               .layerCount = 1,
                               .viewMask = view_mask,
                               .colorAttachmentCount = color != nullptr ? 1U : 0U,
                               .pColorAttachments = color,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &info);
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height),
                              0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

Attachments::Attachments(const gpu::Device& device, const ViewTargets& targets,
                         const PipelineSetup& setup, FrameSlot& slot)
    : device_(device), made_for_(targets), setup_(setup) {
    for (std::uint32_t image = 0; image < targets.shape.image_count(); ++image) {
        if (setup.samples > 1)
            colors_.push_back(make(setup.color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, slot));
        if (setup.samples > 1 || targets.depth.empty()) {
            depths_.push_back(make(setup.depth_format,
                                   VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                       VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                   slot));
        }
    }
}

SampledImage Attachments::make(VkFormat format, VkImageUsageFlags usage, FrameSlot& slot) const {
    const TargetShape& shape = made_for_.shape;
    SampledImage made{
        {device_, {format, shape.image_size(), usage, shape.layer_count(), 1, setup_.samples}}};
    made.view = gpu::make_view(device_, {made.image.vk(), format}, VK_IMAGE_VIEW_TYPE_2D_ARRAY);
    gpu::transition(slot.drawing(), {made.image.vk(), format}, VK_IMAGE_LAYOUT_UNDEFINED,
                    gpu::attachment_layout(format));
    return made;
}

bool Attachments::suit(const ViewTargets& targets, const PipelineSetup& setup) const {
    return setup == setup_ && targets.shape == made_for_.shape &&
           targets.generation == made_for_.generation &&
           targets.depth.empty() == made_for_.depth.empty();
}

VkImageView Attachments::view_of(NativeImage image, VkFormat format) {
    gpu::Owned<VkImageView>& view = target_views_[image];
    if (!view) {
        view = gpu::make_view(
            device_, {gpu::from_native(image), format, 0, made_for_.shape.layer_count(), 0, 1},
            VK_IMAGE_VIEW_TYPE_2D_ARRAY);
    }
    return view.get();
}

void Attachments::begin(VkCommandBuffer commands, const ViewTargets& targets, std::uint32_t pass,
                        const Stretch& stretch) {
    const std::uint32_t image = targets.shape.image_of(pass);
    const auto pair = [&](const std::vector<SampledImage>& own, const PerView<NativeImage>& given,
                          VkFormat format) {
        return attachment(own.empty() ? VK_NULL_HANDLE : own[image].view.get(),
                          given.empty() ? VK_NULL_HANDLE : view_of(given[image], format), format,
                          stretch);
    };
    VkRenderingAttachmentInfo color = pair(colors_, targets.color, setup_.color_format);
    const auto [red, green, blue, alpha] = stretch.background;
    color.clearValue.color = {{red * alpha, green * alpha, blue * alpha, alpha}};
    VkRenderingFragmentShadingRateAttachmentInfoKHR rates{};
    if (setup_.is_foveated) rates = foveation_.attachment(device_, image);
    const PixelSize size = targets.shape.image_size();
    begin_rendering(commands, size, {{}, {size.width, size.height}}, setup_.view_mask(pass), &color,
                    pair(depths_, targets.depth, setup_.depth_format),
                    setup_.is_foveated ? &rates : nullptr);
}

std::pair<VkImage, VkImageView> Attachments::depth(const ViewTargets& targets,
                                                   std::uint32_t image) {
    if (!depths_.empty()) return {depths_[image].image.vk(), depths_[image].view.get()};
    return {gpu::from_native(targets.depth[image]),
            view_of(targets.depth[image], setup_.depth_format)};
}

void Attachments::copy_picture(VkCommandBuffer commands, const ViewTargets& targets) {
    const TargetShape& shape = targets.shape;
    if (!picture_.view) {
        picture_.image = {
            device_,
            {setup_.color_format, shape.view_size,
             VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, shape.view_count}};
        picture_.view = gpu::make_view(device_, {picture_.image.vk(), setup_.color_format},
                                       VK_IMAGE_VIEW_TYPE_2D_ARRAY);
    }
    constexpr VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    constexpr VkImageLayout copy = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    gpu::transition(commands, {picture_.image.vk()}, VK_IMAGE_LAYOUT_UNDEFINED, copy);
    for (const NativeImage image : targets.color)
        gpu::transition(commands, {gpu::from_native(image)}, drawn, source);
    for (std::uint32_t view = 0; view < shape.view_count; ++view) {
        const VkImageCopy region{
            .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, shape.layer_of(view), 1},
            .srcOffset = {static_cast<int>(shape.left_of(view)), 0, 0},
            .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, view, 1},
            .extent = {shape.view_size.width, shape.view_size.height, 1}};
        vkCmdCopyImage(commands, gpu::from_native(targets.color[shape.image_of(view)]), source,
                       picture_.image.vk(), copy, 1, &region);
    }
    for (const NativeImage image : targets.color)
        gpu::transition(commands, {gpu::from_native(image)}, source, drawn);
    gpu::transition(commands, {picture_.image.vk()}, copy,
                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

}  // namespace vergence::render
