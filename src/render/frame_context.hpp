// What a pass has to work with.
#pragma once

#include <vergence/core/view_targets.hpp>

#include "render/attachments.hpp"
#include "render/bindings.hpp"
#include "render/scene_cache.hpp"

namespace vergence::render {

class Visibility;

struct FrameContext {
    const gpu::Device& device;
    const RenderSettings& settings;
    const SceneData& scene;
    const Viewpoint& viewpoint;
    const ViewTargets& targets;
    FrameSlot& slot;
    VkCommandBuffer commands;
    Fixtures& fixtures;
    Bindings& bindings;
    Pipelines& pipelines;
    Kernels& kernels;
    Attachments& attachments;
    SceneCache& cache;
    FrameBlock& block;  ///< Sent at submission, so passes may still add to it.
    BufferRange block_range;
    RenderStats& stats;
    Visibility& visible;
    std::uint32_t view =
        0;  ///< The one being drawn, where each has its own pass, or the shadow cascade.

    /// Draws `instances` of `vertices` that the shader makes up, in every view.
    void draw(PipelineId pipeline, std::uint32_t vertices, std::uint32_t instances = 1,
              PassBlock constants = {}) {
        constants.view = view;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines.get(pipeline, view));
        bindings.flush(commands);
        bindings.push(commands, constants);
        vkCmdDraw(commands, vertices, instances * pipelines.setup().repeats(), 0, 0);
        ++stats.draws;
    }
};

class PassRecorder {
public:
    virtual ~PassRecorder() = default;

    /// Decides and uploads once for all views. Returns whether there is anything to record.
    virtual bool prepare(FrameContext& frame) = 0;
    /// In two-pass mode a stereo pass is recorded once for each view.
    virtual void record(FrameContext& frame) = 0;
};

}  // namespace vergence::render
