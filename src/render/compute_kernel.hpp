#pragma once

#include <vergence/gpu/commands.hpp>

#include "render/pipeline.hpp"
#include "render/push_layout.hpp"

namespace vergence::render {

class ComputeKernel {
public:
    ComputeKernel(const gpu::Device& device, const ShaderCode& code,
                  std::vector<VkDescriptorType> types)
        : device_(device),
          code_(code),
          layout_(device, VK_PIPELINE_BIND_POINT_COMPUTE, std::move(types)) {}

    /// The first `bind` does this if nothing has.
    void build() {
        if (pipeline_) return;
        const auto shader = make_shader(device_, code_);
        const VkComputePipelineCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                      .module = shader.get(),
                      .pName = "main"},
            .layout = layout_.vk()};
        VkPipeline pipeline = VK_NULL_HANDLE;
        gpu::check(
            vkCreateComputePipelines(device_.vk(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
            "building a pipeline");
        pipeline_ = {device_.vk(), pipeline, vkDestroyPipeline};
    }

    void bind(VkCommandBuffer commands, std::initializer_list<Resource> resources) {
        build();
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
        layout_.push(commands, resources);
    }

    template <class Constants>
    void set_constants(VkCommandBuffer commands, const Constants& constants) const {
        layout_.push_constants(commands, constants);
    }

    /// For a shader that numbers its workgroups as workgroups.glsl does, and ignores the excess.
    static void dispatch_row(VkCommandBuffer commands, std::size_t groups) {
        constexpr std::size_t widest = 65'535;  // On any GPU.
        vkCmdDispatch(commands, static_cast<std::uint32_t>(std::min(groups, widest)),
                      static_cast<std::uint32_t>((groups + widest - 1) / widest), 1);
    }

private:
    const gpu::Device& device_;
    ShaderCode code_;
    PushLayout layout_;
    gpu::Owned<VkPipeline> pipeline_;
};

}  // namespace vergence::render
