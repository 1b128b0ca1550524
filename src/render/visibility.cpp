#include "render/visibility.hpp"

#include "render/draw_meshes.hpp"
#include "render/frame_block.hpp"

namespace vergence::render {

void Visibility::cull(FrameContext& frame, const LateMargin& margin) {
    volumes_ = view_volumes(frame.viewpoint, margin);
    for (ViewVolume& volume : volumes_) {
        if (!frame.settings.culling) volume.clear();
    }
    basis_.detail_tolerance =
        detail_tolerance(frame.viewpoint, frame.targets.shape.view_size, frame.settings.lod_error);
    Culler& culler = frame.cache.culler();
    culler.start_frame(frame.viewpoint.head_to_world.position, basis_.detail_tolerance);
    culler.cull(volumes_, batches_);
    buffers_ = upload_batches(frame, batches_, MeshPass::color);
    triangles_ = frame.slot.counts().in_view;
    const ViewSpread spread(frame.pipelines.setup(), MeshPass::color);
    for (const Batch& batch : std::span(batches_.batches).first(batches_.opaque_batches))
        triangles_ += triangles_of(frame, batch, spread);
    has_two_phases_ = false;
}

void Visibility::select(FrameContext& frame) {
    const Throngs& throngs = frame.cache.throngs();
    first_.throngs.run(frame, basis_, throngs.candidates(MeshPass::color), throngs.members(),
                       {.volumes = volumes_, .trusts_verdicts = has_two_phases_});
    if (!has_two_phases_)
        return list_draws(frame, batches_, 0, batches_.opaque_batches, MeshPass::color,
                          opaque_draws_);
    listed_.clear();
    for (const Batch& batch : std::span(batches_.batches).first(batches_.opaque_batches)) {
        listed_.add_batch(batch, {frame.pipelines.setup(), MeshPass::color});
    }
    first_.batches.run(frame, basis_, listed_, buffers_.objects, {.trusts_verdicts = true});
}

// Things that there are few of tend to be the large ones, which hide the rest.
void Visibility::draw_opaque(FrameContext& frame) {
    if (has_two_phases_) {
        first_.batches.draw(frame);
    } else {
        draw_meshes(frame, opaque_draws_, buffers_, MeshPass::color);
    }
    first_.throngs.draw(frame);
}

void Visibility::reveal(FrameContext& frame, const DepthPyramid& pyramid) {
    const Throngs& throngs = frame.cache.throngs();
    second_.batches.run(frame, basis_, listed_, buffers_.objects, {.reveal_against = &pyramid});
    second_.throngs.run(frame, basis_, throngs.candidates(MeshPass::color), throngs.members(),
                        {.volumes = volumes_, .reveal_against = &pyramid});
}

void Visibility::draw_revealed(FrameContext& frame) const {
    second_.batches.draw(frame);
    second_.throngs.draw(frame);
}

}  // namespace vergence::render
