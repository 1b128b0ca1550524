// Turns batch lists into draw commands, and records draws.
#pragma once

#include "render/frame_context.hpp"

namespace vergence::render {

/// Summed over the views that draw it.
std::uint64_t triangles_of(const FrameContext& frame, const Batch& batch, const ViewSpread& spread);
/// One command for each batch. Their triangles are added to the frame's.
DrawBuffers upload_batches(FrameContext& frame, const BatchList& list, MeshPass pass);
/// Replaces `draws` with those for the batches from `begin` up to `end`.
void list_draws(const FrameContext& frame, const BatchList& list, std::size_t begin,
                std::size_t end, MeshPass pass, std::vector<Draw>& draws);

/// Leaves out the draws whose assets are still on their way.
void draw_meshes(FrameContext& frame, std::span<const Draw> draws, const DrawBuffers& buffers,
                 MeshPass pass, PassBlock constants = {});

}  // namespace vergence::render
