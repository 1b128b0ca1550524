// Fills in what every shader is told about the frame.
#pragma once

#include <vergence/core/view_targets.hpp>
#include <vergence/scene/light.hpp>

#include "render/shader_data.hpp"

namespace vergence::render {

/// Throws `bad_argument` for a viewpoint that cannot be drawn into targets of that shape.
void check_viewpoint(const Viewpoint& viewpoint, const TargetShape& shape);

/// All but the views, shadows, lights and the sky's harmonics.
FrameBlock start_frame_block(const Environment& environment, const Viewpoint& viewpoint,
                             PixelSize view_size, Duration time);

void set_views(FrameBlock& block, const Viewpoint& viewpoint,
               const Affine<Head, World>& head_to_world);

/// The error that `pixels` stand for in the middle of the sharpest view, as a share of distance.
float detail_tolerance(const Viewpoint& viewpoint, PixelSize view_size, float pixels);

}  // namespace vergence::render
