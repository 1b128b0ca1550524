#include "render/frame_block.hpp"

#include <algorithm>

#include <vergence/math/camera.hpp>
#include <vergence/stereo/view_volume.hpp>

#include "core/fail.hpp"

namespace vergence::render {
namespace {

auto eye_to_clip(const View& view, const Viewpoint& viewpoint) {
    return perspective<Eye>(view.tangents, viewpoint.near_distance, viewpoint.far_distance,
                            {.reversed_depth = true, .y_down = true});
}

}  // namespace

void check_viewpoint(const Viewpoint& viewpoint, const TargetShape& shape) {
    if (viewpoint.views.empty() || viewpoint.views.size() != shape.view_count) {
        fail(ErrorCode::bad_argument, "the viewpoint has {} views and the targets {}",
             viewpoint.views.size(), shape.view_count);
    }
    if (shape.view_size.width == 0 || shape.view_size.height == 0)
        fail(ErrorCode::bad_argument, "a view has no pixels");
    const float volume = determinant(viewpoint.head_to_world.linear);
    if (!(volume > 0 && scalar::is_finite(volume) &&
          is_finite(viewpoint.head_to_world.position.xyz()))) {
        fail(ErrorCode::bad_argument, "the head's transform is mirrored, flat or not finite");
    }
    for (const View& view : viewpoint.views) {
        if (eye_to_clip(view, viewpoint)) continue;
        fail(ErrorCode::bad_argument,
             "a view needs left < right, down < up and 0 < near < far; near is {} and far is {}",
             viewpoint.near_distance, viewpoint.far_distance);
    }
}

FrameBlock start_frame_block(const Environment& environment, const Viewpoint& viewpoint,
                             PixelSize view_size, Duration time) {
    return {
        .origin = viewpoint.head_to_world.position.xyz(),
        .time = static_cast<float>(time.seconds()),
        .to_sun = normalize(environment.sun.towards).xyz(),
        .exposure = environment.exposure,
        .sun_color = environment.sun.color.rgb() * environment.sun.intensity,
        .sky_intensity = environment.sky_intensity,
        .ambient = environment.ambient.rgb(),
        .view_size = {static_cast<float>(view_size.width), static_cast<float>(view_size.height)}};
}

void set_views(FrameBlock& block, const Viewpoint& viewpoint,
               const Affine<Head, World>& head_to_world) {
    const Affine<Head, AroundHead> head_to_origin{
        head_to_world.linear, Point<AroundHead>(head_to_world.position.xyz() - block.origin)};
    for (std::size_t i = 0; i < viewpoint.views.size(); ++i) {
        const View& view = viewpoint.views[i];
        const auto eye_to_origin = view.eye_to_head * head_to_origin;
        block.to_clip[i] = (inverse(eye_to_origin) * *eye_to_clip(view, viewpoint)).rows;
        block.eye_to_world[i] = to_projection(eye_to_origin).rows;
        block.eye_to_head[i] = to_projection(view.eye_to_head).rows;
        block.tangents[i] = view.tangents;
    }
}

float detail_tolerance(const Viewpoint& viewpoint, PixelSize view_size, float pixels) {
    float finest = infinity<>;
    for (const View& view : viewpoint.views) {
        finest = std::min({finest, view.tangents.width() / static_cast<float>(view_size.width),
                           view.tangents.height() / static_cast<float>(view_size.height)});
    }
    return finest * pixels;
}

}  // namespace vergence::render
