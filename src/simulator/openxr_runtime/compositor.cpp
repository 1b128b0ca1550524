#include "simulator/openxr_runtime/compositor.hpp"

namespace vergence::openxr_runtime {
namespace {

SurfaceConstants constants_for(const Surface& surface, const View& view, const Frame& room) {
    const Pose<Eye, Model> eye_to_surface = view.eye_to_head * room.head * inverse(surface.pose);
    const auto ray = [&](Direction<Eye> direction) { return (direction * eye_to_surface).xyz(); };
    const Vec3 eye = surface.is_distant ? Vec3{0, surface.is_cylinder ? 0.0F : -1.0F, 0}
                                        : eye_to_surface.position.xyz() /
                                              (surface.is_cylinder ? surface.radius : 1);
    const Tangents& seen = view.tangents;
    const auto [offset, extent] = surface.source.rectangle;
    return {
        .eye = eye,
        .is_cylinder = surface.is_cylinder,
        .top_left_ray = ray({seen.left, 1, seen.up}),
        .has_alpha = (surface.flags & XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT) != 0,
        .across = ray({seen.width(), 0, 0}),
        .is_unpremultiplied = (surface.flags & XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT) != 0,
        .downward = ray({0, 0, -seen.height()}),
        .edges = {surface.edges.left, surface.edges.up, surface.edges.right, surface.edges.down},
        .rectangle = {static_cast<float>(offset.x), static_cast<float>(offset.y),
                      static_cast<float>(extent.width), static_cast<float>(extent.height)}};
}

void transition_sources(VkCommandBuffer commands, const Layers& layers, VkImageLayout from,
                        VkImageLayout to) {
    std::set<std::pair<const gpu::Image*, std::uint32_t>> done;
    for (const Surface& surface : layers.surfaces) {
        const auto& [image, rectangle, layer] = surface.source;
        if (!done.emplace(image, layer).second) continue;
        gpu::transition(commands, {image->vk(), image->description().format, layer, 1, 0, 1}, from,
                        to);
    }
}

void set_view_area(VkCommandBuffer commands, const TargetShape& shape, std::uint32_t view) {
    const auto [width, height] = shape.view_size;
    const VkRect2D area{{static_cast<std::int32_t>(shape.left_of(view)), 0}, {width, height}};
    const VkViewport viewport{static_cast<float>(area.offset.x), 0, static_cast<float>(width),
                              static_cast<float>(height),        0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}

}  // namespace

Compositor::Compositor(const gpu::Device& device, Window* window)
    : device_(device), pipeline_(device), commands_(device) {
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                    max_layers * max_views};
    pool_ = {device, vkCreateDescriptorPool, vkDestroyDescriptorPool,
             VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
                                        size.descriptorCount, 1, &size}};
    if (window != nullptr) mirror_.emplace(*window, device);
}

const ViewTargets& Compositor::compose(const Layers& layers, const Frame& room,
                                       std::uint32_t view_count, bool keeps_alpha) {
    const TargetShape shape{TargetLayout::side_by_side, layers.view_size, view_count};
    let_go_of_images();
    fit(shape);
    VkCommandBuffer commands = commands_.begin();
    constexpr VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    constexpr VkImageLayout sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    // The program may have drawn its images in any way.
    gpu::barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    transition_sources(commands, layers, drawn, sampled);

    const VkClearValue nothing{.color = {.float32 = {0, 0, 0, keeps_alpha ? 0.0F : 1.0F}}};
    const VkRenderPassBeginInfo pass{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pipeline_.pass.get(),
        .framebuffer = framebuffer_.get(),
        .renderArea = {{}, {shape.image_size().width, shape.image_size().height}},
        .clearValueCount = 1,
        .pClearValues = &nothing};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.pipeline.get());
    for (const Surface& surface : layers.surfaces) {
        bind(commands, surface.source);
        for (std::uint32_t view = 0; view < view_count; ++view) {
            if ((surface.views >> view & 1) == 0) continue;
            const SurfaceConstants constants = constants_for(surface, room.views[view], room);
            set_view_area(commands, shape, view);
            vkCmdPushConstants(commands, pipeline_.layout.get(), VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                               sizeof constants, &constants);
            vkCmdDraw(commands, 3, 1, 0, 0);
        }
    }
    vkCmdEndRenderPass(commands);
    transition_sources(commands, layers, sampled, drawn);
    gpu::barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    commands_.submit();
    if (mirror_) mirror_->show(target_->targets());
    return target_->targets();
}

void Compositor::let_go_of_images() {
    commands_.wait();
    gpu::check(vkResetDescriptorPool(device_.vk(), pool_.get(), 0), "composing a frame");
    source_views_.clear();
}

void Compositor::fit(const TargetShape& shape) {
    if (target_ && target_->targets().shape == shape) return;
    vkQueueWaitIdle(device_.queue());  // The mirror may still be reading the old image.
    framebuffer_ = {};
    target_view_ = {};
    target_.emplace(device_, shape);
    target_view_ = gpu::make_view(device_, {gpu::from_native(target_->targets().color[0])},
                                  VK_IMAGE_VIEW_TYPE_2D);
    framebuffer_ = {device_, vkCreateFramebuffer, vkDestroyFramebuffer,
                    VkFramebufferCreateInfo{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                            .renderPass = pipeline_.pass.get(),
                                            .attachmentCount = 1,
                                            .pAttachments = target_view_.address(),
                                            .width = shape.image_size().width,
                                            .height = shape.image_size().height,
                                            .layers = 1}};
}

void Compositor::bind(VkCommandBuffer commands, const SubImage& source) {
    source_views_.push_back(gpu::make_view(
        device_, {source.image->vk(), source.image->description().format, source.layer, 1, 0, 1},
        VK_IMAGE_VIEW_TYPE_2D));
    const VkDescriptorSetAllocateInfo one_set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              nullptr, pool_.get(), 1,
                                              pipeline_.set_layout.address()};
    VkDescriptorSet set = VK_NULL_HANDLE;
    gpu::check(vkAllocateDescriptorSets(device_.vk(), &one_set, &set), "composing a frame");
    const VkDescriptorImageInfo picture{pipeline_.sampler.get(), source_views_.back().get(),
                                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     .pImageInfo = &picture};
    vkUpdateDescriptorSets(device_.vk(), 1, &write, 0, nullptr);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.layout.get(), 0, 1,
                            &set, 0, nullptr);
}

}  // namespace vergence::openxr_runtime
