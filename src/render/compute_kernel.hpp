#pragma once

#include <vergence/gpu/commands.hpp>

#include "render/pipeline.hpp"
#include "render/push_layout.hpp"

namespace vergence::render {

inline void compute_barrier(VkCommandBuffer commands) {
    gpu::barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                 VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

class ComputeKernel {
public:
    ComputeKernel(const gpu::Device& device, const ShaderCode& code,
                  std::vector<VkDescriptorType> types)
        : layout_(device, VK_PIPELINE_BIND_POINT_COMPUTE, std::move(types)) {
        const auto shader = make_shader(device, code);
        const VkComputePipelineCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                      .module = shader.get(),
                      .pName = "main"},
            .layout = layout_.vk()};
        VkPipeline pipeline = VK_NULL_HANDLE;
        gpu::check(
            vkCreateComputePipelines(device.vk(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
            "building a pipeline");
        pipeline_ = {device.vk(), pipeline, vkDestroyPipeline};
    }

    void bind(VkCommandBuffer commands, std::initializer_list<Resource> resources) const {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
        layout_.push(commands, resources);
    }

    template <class Constants>
    void dispatch(VkCommandBuffer commands, const Constants& constants, std::uint32_t groups_x,
                  std::uint32_t groups_y = 1) const {
        layout_.push_constants(commands, constants);
        vkCmdDispatch(commands, groups_x, groups_y, 1);
    }

private:
    PushLayout layout_;
    gpu::Owned<VkPipeline> pipeline_;
};

}  // namespace vergence::render
