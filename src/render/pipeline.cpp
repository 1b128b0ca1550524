#include "render/pipeline.hpp"

#include "render/shader_data.hpp"

namespace vergence::render {
namespace {

constexpr std::array<VkVertexInputAttributeDescription, 7> mesh_attributes{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ShapeVertex, position)},
    {1, 0, VK_FORMAT_R16G16B16A16_SNORM, offsetof(ShapeVertex, normal)},
    {2, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(SurfaceVertex, uv0)},
    {3, 1, VK_FORMAT_R16G16B16A16_SNORM, offsetof(SurfaceVertex, tangent)},
    {4, 1, VK_FORMAT_R16G16B16A16_UNORM, offsetof(SurfaceVertex, color)},
    {5, 2, VK_FORMAT_R16G16B16A16_UINT, offsetof(SkinVertex, joints)},
    {6, 2, VK_FORMAT_R16G16B16A16_UNORM, offsetof(SkinVertex, weights)},
}};

constexpr VkPipelineFragmentShadingRateStateCreateInfoKHR rate_from_image{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR,
    .fragmentSize = {1, 1},
    .combinerOps = {VK_FRAGMENT_SHADING_RATE_COMBINER_OP_KEEP_KHR,
                    VK_FRAGMENT_SHADING_RATE_COMBINER_OP_REPLACE_KHR}};

// A stream that the shader ignores does not advance, so any buffer will do for it.
std::array<VkVertexInputBindingDescription, 3> mesh_streams(std::uint32_t features) {
    const auto stride = [&](std::uint32_t users, std::uint32_t size) {
        return (features & users) != 0 ? size : 0;
    };
    return {{{0, sizeof(ShapeVertex)},
             {1, stride(feature::uvs | feature::tangents | feature::colors, sizeof(SurfaceVertex))},
             {2, stride(feature::skinned, sizeof(SkinVertex))}}};
}

VkPrimitiveTopology to_vulkan(Topology topology) {
    if (topology == Topology::triangles) return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    return topology == Topology::lines ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                       : VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
}

// The target holds premultiplied alpha, as a compositor expects over passthrough.
VkPipelineColorBlendAttachmentState blend_state(Blend blend) {
    const bool adds = blend == Blend::additive;
    const VkBlendFactor kept = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return {.blendEnable = blend == Blend::none ? VK_FALSE : VK_TRUE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = kept,
            .srcAlphaBlendFactor = adds ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = kept,
            .colorWriteMask = 0xF};
}

// The state that points at nothing else.
struct FixedState {
    FixedState(const PipelineSetup& setup, const PipelineDescription& description, bool is_shadow) {
        assembly.topology = to_vulkan(description.topology);
        viewport.viewportCount = viewport.scissorCount = 1;
        raster.lineWidth = 1;
        // A caster between a cascade and the sun is flattened onto its near side.
        raster.depthClampEnable = raster.depthBiasEnable = is_shadow ? VK_TRUE : VK_FALSE;
        raster.depthBiasConstantFactor = 2;
        raster.depthBiasSlopeFactor = 1;
        multisample.rasterizationSamples = static_cast<VkSampleCountFlagBits>(setup.samples);
        depth.depthTestEnable = VK_TRUE;
        depth.depthWriteEnable = description.writes_depth ? VK_TRUE : VK_FALSE;
        depth.depthCompareOp = is_shadow ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_GREATER_OR_EQUAL;
    }

    VkPipelineInputAssemblyStateCreateInfo assembly{
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};
    VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO};
    VkPipelineRasterizationStateCreateInfo raster{
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
    VkPipelineMultisampleStateCreateInfo multisample{
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
    VkPipelineDepthStencilStateCreateInfo depth{
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
};

struct Stages {
    Stages(const gpu::Device& device, const PipelineSetup& setup,
           const PipelineDescription& description)
        : vertex(make_shader(
              device, setup.stereo != StereoMode::instanced && description.seamless_vertex.count > 0
                          ? description.seamless_vertex
                          : description.vertex)),
          fragment(make_shader(device, description.fragment)),
          constants{static_cast<std::uint32_t>(setup.stereo) -
                        static_cast<std::uint32_t>(StereoMode::instanced),
                    setup.view_count, description.features | setup.features, setup.samples} {}

    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind) const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = kind,
                .module = (kind == VK_SHADER_STAGE_VERTEX_BIT ? vertex : fragment).get(),
                .pName = "main",
                .pSpecializationInfo = &specialization};
    }

    gpu::Owned<VkShaderModule> vertex;
    gpu::Owned<VkShaderModule> fragment;
    std::array<std::uint32_t, 4> constants;
    std::array<VkSpecializationMapEntry, 4> entries{{{0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {3, 12, 4}}};
    VkSpecializationInfo specialization{4, entries.data(), sizeof(constants), constants.data()};
};

}  // namespace

gpu::Owned<VkShaderModule> make_shader(const gpu::Device& device, const ShaderCode& code) {
    return {device, vkCreateShaderModule, vkDestroyShaderModule,
            VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.count * sizeof(std::uint32_t),
                                     .pCode = code.words}};
}

gpu::Owned<VkPipeline> make_pipeline(const gpu::Device& device, VkPipelineLayout layout,
                                     VkPipelineCache cache, const PipelineSetup& frame_setup,
                                     const PipelineDescription& description, std::uint32_t pass) {
    const bool is_shadow = (description.features & feature::shadow_pass) != 0;
    const PipelineSetup setup = is_shadow ? PipelineSetup{.stereo = StereoMode::two_pass,
                                                          .view_count = 1,
                                                          .depth_format = shadow_format}
                                          : frame_setup;
    const Stages shaders(device, setup, description);
    const std::array stages{shaders.stage(VK_SHADER_STAGE_VERTEX_BIT),
                            shaders.stage(VK_SHADER_STAGE_FRAGMENT_BIT)};
    const FixedState fixed(setup, description, is_shadow);

    const auto streams = mesh_streams(description.features);
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = description.reads_mesh ? std::uint32_t{streams.size()} : 0,
        .pVertexBindingDescriptions = streams.data(),
        .vertexAttributeDescriptionCount =
            description.reads_mesh ? std::uint32_t{mesh_attributes.size()} : 0,
        .pVertexAttributeDescriptions = mesh_attributes.data()};
    const std::uint32_t color_count = is_shadow ? 0 : 1;
    const auto attachment = blend_state(description.blend);
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = color_count,
        .pAttachments = &attachment};
    const std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                    VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = description.reads_mesh ? 4U : 2U,
        .pDynamicStates = dynamic_states.data()};
    // A cut-out's sample mask is for one pixel, so it keeps the full rate.
    const bool is_coarse = setup.is_foveated && (description.features & feature::masked) == 0;
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .pNext = is_coarse ? &rate_from_image : nullptr,
        .viewMask = setup.view_mask(pass),
        .colorAttachmentCount = color_count,
        .pColorAttachmentFormats = &setup.color_format,
        .depthAttachmentFormat = setup.depth_format};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .flags = setup.pipeline_flags(),
        .stageCount = 2,
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &fixed.assembly,
        .pViewportState = &fixed.viewport,
        .pRasterizationState = &fixed.raster,
        .pMultisampleState = &fixed.multisample,
        .pDepthStencilState = &fixed.depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::check(vkCreateGraphicsPipelines(device.vk(), cache, 1, &info, nullptr, &pipeline),
               "building a pipeline");
    return {device.vk(), pipeline, vkDestroyPipeline};
}

}  // namespace vergence::render
