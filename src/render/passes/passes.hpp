// The built-in passes.
#pragma once

#include <vergence/render/path.hpp>

#include "render/frame_context.hpp"

namespace vergence::render {

std::unique_ptr<PassRecorder> make_shadow_pass();
/// The areas must outlive the pass.
std::unique_ptr<PassRecorder> make_hidden_area_pass(const std::vector<HiddenArea>& areas);
std::unique_ptr<PassRecorder> make_opaque_pass();
std::unique_ptr<PassRecorder> make_occlusion_pass();
std::unique_ptr<PassRecorder> make_revealed_pass();
std::unique_ptr<PassRecorder> make_sky_pass(Pipelines& pipelines);
std::unique_ptr<PassRecorder> make_outline_pass();
std::unique_ptr<PassRecorder> make_blended_pass();
std::unique_ptr<PassRecorder> make_particle_pass();
std::unique_ptr<PassRecorder> make_line_pass(Pipelines& pipelines);
std::unique_ptr<PassRecorder> make_vignette_pass(Pipelines& pipelines);

/// Covers the visible area of every view.
PipelineDescription effect_pipeline(const EffectShader& shader);

inline constexpr std::uint32_t quad_vertices = 6;

}  // namespace vergence::render
