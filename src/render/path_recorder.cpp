#include "render/path_recorder.hpp"

#include <algorithm>

#include <vergence/render/interop/vulkan.hpp>

#include "render/passes/passes.hpp"

namespace vergence::render {
namespace {

bool reads_picture(const Pass* pass) {
    const auto* effect = std::get_if<Effect>(&pass->work);
    return effect != nullptr && effect->shader->reads_picture;
}

bool is_stereo(const Pass* pass) {
    return pass->scope == PassScope::stereo;
}

}  // namespace

PathRecorder::PathRecorder(const std::vector<HiddenArea>& hidden_areas, Pipelines& pipelines)
    : built_in_{make_shadow_pass(),           make_hidden_area_pass(hidden_areas),
                make_opaque_pass(),           make_occlusion_pass(),
                make_revealed_pass(),         make_sky_pass(pipelines),
                make_outline_pass(),          make_blended_pass(),
                make_particle_pass(),         make_line_pass(pipelines),
                make_vignette_pass(pipelines)} {}

void PathRecorder::prepare(const RenderPath& path, FrameContext& frame) {
    active_.clear();
    for (const Pass& pass : path) {
        const auto* built_in = std::get_if<BuiltInPass>(&pass.work);
        if (built_in != nullptr && !built_in_[static_cast<std::size_t>(*built_in)]->prepare(frame))
            continue;
        active_.push_back(&pass);
    }
}

void PathRecorder::record_pass(FrameContext& frame, const Pass& pass) {
    if (const auto* built_in = std::get_if<BuiltInPass>(&pass.work)) {
        built_in_[static_cast<std::size_t>(*built_in)]->record(frame);
    } else if (const auto* effect = std::get_if<Effect>(&pass.work)) {
        if (reads_picture(&pass))
            frame.bindings.set(binding::first_map, frame.attachments.picture(),
                               frame.fixtures.plain_sampler());
        frame.draw(frame.pipelines.request(effect_pipeline(*effect->shader)), quad_vertices, 1,
                   {effect->color.rgba(), effect->parameters});
    } else {
        const PipelineSetup& setup = frame.pipelines.setup();
        std::get<VulkanPass>(pass.work)(
            {frame.device, frame.commands, frame.viewpoint, frame.targets.shape, setup.stereo,
             frame.view, setup.view_mask(frame.view), setup.color_format, setup.depth_format,
             setup.samples, frame.block_range, setup.pipeline_flags()});
        frame.bindings.forget_pushed();
    }
}

void PathRecorder::record_stretch(FrameContext& frame, std::span<const Pass* const> passes,
                                  const Stretch& stretch) {
    if (!stretch.is_first)
        gpu::barrier(frame.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    for (frame.view = 0; frame.view < frame.pipelines.setup().pass_count(); ++frame.view) {
        frame.attachments.begin(frame.commands, frame.targets, frame.view, stretch);
        for (const Pass* pass : passes) record_pass(frame, *pass);
        vkCmdEndRendering(frame.commands);
    }
    frame.view = 0;
}

void PathRecorder::record(FrameContext& frame) {
    Stretch stretch{.background = frame.scene.environment.background.value_or(Color{0, 0, 0})};
    const auto record_until = [&](auto begin, auto end) {
        const auto next_stereo = std::find_if(end, active_.end(), is_stereo);
        stretch.is_last = next_stereo == active_.end();
        stretch.resolves = stretch.is_last || reads_picture(*next_stereo);
        record_stretch(frame, {begin, end}, stretch);
        stretch.is_first = false;
    };
    for (auto pass = active_.begin(); pass != active_.end();) {
        if (!is_stereo(*pass)) {
            record_pass(frame, **pass++);
            continue;
        }
        if (reads_picture(*pass)) {
            if (stretch.is_first) record_until(pass, pass);
            frame.attachments.copy_picture(frame.commands, frame.targets);
        }
        const auto end = std::find_if(pass + 1, active_.end(), [](const Pass* next) {
            return !is_stereo(next) || reads_picture(next);
        });
        record_until(pass, end);
        pass = end;
    }
    // With nothing to draw, the targets are still cleared.
    if (stretch.is_first) record_until(active_.end(), active_.end());
}

}  // namespace vergence::render
