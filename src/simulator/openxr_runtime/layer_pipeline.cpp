#include "simulator/openxr_runtime/layer_pipeline.hpp"

#include <span>

namespace vergence::openxr_runtime {
namespace {

constexpr std::uint32_t layer_vertex_code[] = {
#include "layer.vert.inc"
};
constexpr std::uint32_t layer_fragment_code[] = {
#include "layer.frag.inc"
};

gpu::Owned<VkRenderPass> make_pass(const gpu::Device& device) {
    constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkAttachmentDescription views{.format = VK_FORMAT_R8G8B8A8_SRGB,
                                        .samples = VK_SAMPLE_COUNT_1_BIT,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .initialLayout = layout,
                                        .finalLayout = layout};
    const VkAttachmentReference reference{0, layout};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &reference};
    return {device, vkCreateRenderPass, vkDestroyRenderPass,
            VkRenderPassCreateInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = 1,
                                   .pAttachments = &views,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass}};
}

gpu::Owned<VkShaderModule> make_shader(const gpu::Device& device,
                                       std::span<const std::uint32_t> code) {
    return {device, vkCreateShaderModule, vkDestroyShaderModule,
            VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size_bytes(),
                                     .pCode = code.data()}};
}

gpu::Owned<VkPipeline> make_pipeline(const gpu::Device& device, VkRenderPass pass,
                                     VkPipelineLayout layout) {
    const auto vertex = make_shader(device, layer_vertex_code);
    const auto fragment = make_shader(device, layer_fragment_code);
    constexpr auto stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    const VkPipelineShaderStageCreateInfo stages[] = {
        {stage, nullptr, 0, VK_SHADER_STAGE_VERTEX_BIT, vertex.get(), "main"},
        {stage, nullptr, 0, VK_SHADER_STAGE_FRAGMENT_BIT, fragment.get(), "main"}};
    const VkPipelineVertexInputStateCreateInfo no_vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo triangles{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo filled{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo one_sample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    constexpr VkBlendFactor behind = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    const VkPipelineColorBlendAttachmentState premultiplied{
        VK_TRUE, VK_BLEND_FACTOR_ONE, behind, VK_BLEND_OP_ADD, VK_BLEND_FACTOR_ONE,
        behind,  VK_BLEND_OP_ADD,     0xF};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &premultiplied};
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2, changing};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &no_vertices,
        .pInputAssemblyState = &triangles,
        .pViewportState = &viewport,
        .pRasterizationState = &filled,
        .pMultisampleState = &one_sample,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout,
        .renderPass = pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::check(vkCreateGraphicsPipelines(device.vk(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
               "making the compositor");
    return {device.vk(), pipeline, vkDestroyPipeline};
}

}  // namespace

LayerPipeline::LayerPipeline(const gpu::Device& device)
    : pass(make_pass(device)),
      sampler(device, vkCreateSampler, vkDestroySampler,
              VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                  .magFilter = VK_FILTER_LINEAR,
                                  .minFilter = VK_FILTER_LINEAR}) {
    const VkDescriptorSetLayoutBinding picture{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                               VK_SHADER_STAGE_FRAGMENT_BIT};
    set_layout = {
        device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                        nullptr, 0, 1, &picture}};
    const VkPushConstantRange constants{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(SurfaceConstants)};
    layout = {device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
              VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
                                         1, set_layout.address(), 1, &constants}};
    pipeline = make_pipeline(device, pass.get(), layout.get());
}

}  // namespace vergence::openxr_runtime
