#include "render/bindings.hpp"

namespace vergence::render {
namespace {

constexpr VkShaderStageFlags drawing_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

VkDescriptorType type_of(std::uint32_t index) {
    if (index == binding::frame) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return index < binding::shadow_map ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                       : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

}  // namespace

Bindings::Bindings(const gpu::Device& device)
    : push_descriptors_(reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
          vkGetDeviceProcAddr(device.vk(), "vkCmdPushDescriptorSetKHR"))) {
    std::array<VkDescriptorSetLayoutBinding, binding::count> all{};
    for (std::uint32_t i = 0; i < binding::count; ++i) {
        all[i] = {i, type_of(i), 1,
                  i < binding::lights ? drawing_stages
                                      : VkShaderStageFlags{VK_SHADER_STAGE_FRAGMENT_BIT}};
    }
    set_layout_ = {device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                   VkDescriptorSetLayoutCreateInfo{
                       .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                       .bindingCount = binding::count,
                       .pBindings = all.data()}};
    const VkPushConstantRange constants{drawing_stages, 0, sizeof(PassBlock)};
    layout_ = {device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
               VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = set_layout_.address(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants}};
}

void Bindings::set(std::uint32_t binding, const BufferRange& range) {
    BufferRange& held = buffers_[binding];
    if (held.buffer == range.buffer && held.offset == range.offset && held.range == range.range)
        return;
    held = range;
    changed_ |= 1U << binding;
}

void Bindings::set(std::uint32_t binding, VkImageView view, VkSampler sampler) {
    VkDescriptorImageInfo& held = images_[binding];
    if (held.imageView == view && held.sampler == sampler) return;
    held = {sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    changed_ |= 1U << binding;
}

void Bindings::flush(VkCommandBuffer commands) {
    if (changed_ == 0) return;
    std::array<VkWriteDescriptorSet, binding::count> writes;
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < binding::count; ++i) {
        if ((changed_ >> i & 1) == 0) continue;
        writes[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstBinding = i,
                           .descriptorCount = 1,
                           .descriptorType = type_of(i),
                           .pImageInfo = &images_[i],
                           .pBufferInfo = &buffers_[i]};
    }
    push_descriptors_(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout(), 0, count, writes.data());
    changed_ = 0;
}

void Bindings::push(VkCommandBuffer commands, const PassBlock& block) const {
    vkCmdPushConstants(commands, layout(), drawing_stages, 0, sizeof(block), &block);
}

}  // namespace vergence::render
