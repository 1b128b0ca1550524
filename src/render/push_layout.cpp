#include "render/push_layout.hpp"

#include <array>

namespace vergence::render {

PushLayout::PushLayout(const gpu::Device& device, VkPipelineBindPoint point,
                       std::vector<VkDescriptorType> types)
    : point_(point),
      stages_(point == VK_PIPELINE_BIND_POINT_COMPUTE
                  ? VkShaderStageFlags{VK_SHADER_STAGE_COMPUTE_BIT}
                  : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT),
      types_(std::move(types)),
      push_descriptors_(reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
          vkGetDeviceProcAddr(device.vk(), "vkCmdPushDescriptorSetKHR"))) {
    const auto count = static_cast<std::uint32_t>(types_.size());
    std::array<VkDescriptorSetLayoutBinding, max_bindings> all{};
    for (std::uint32_t i = 0; i < count; ++i) {
        const bool is_image = types_[i] == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        all.at(i) = {i, types_[i], 1, is_image ? stages_ & ~VK_SHADER_STAGE_VERTEX_BIT : stages_};
    }
    set_layout_ = {device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                   VkDescriptorSetLayoutCreateInfo{
                       .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                       .bindingCount = count,
                       .pBindings = all.data()}};
    const VkPushConstantRange constants{stages_, 0, constants_size};
    layout_ = {device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
               VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = set_layout_.address(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants}};
}

void PushLayout::push(VkCommandBuffer commands, std::span<const Resource> resources,
                      std::uint32_t which) const {
    std::array<VkWriteDescriptorSet, max_bindings> writes;
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < resources.size(); ++i) {
        if ((which >> i & 1) == 0) continue;
        writes[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstBinding = i,
                           .descriptorCount = 1,
                           .descriptorType = types_[i],
                           .pImageInfo = &resources[i].image,
                           .pBufferInfo = &resources[i].buffer,
                           .pTexelBufferView = &resources[i].texels};
    }
    push_descriptors_(commands, point_, vk(), 0, count, writes.data());
}

}  // namespace vergence::render
