// Turns batch lists into draw commands.
#pragma once

#include "render/frame_context.hpp"

namespace vergence::render {

enum class MeshPass : std::uint8_t { color, shadow, outline };

/// An unindexed command is shorter, but is given the same room.
using DrawCommand = VkDrawIndexedIndirectCommand;

DrawCommand command_for(const FrameContext& frame, const Batch& batch, MeshPass pass);

/// Only true multiview must draw a batch for views that do not see it.
inline std::uint32_t views_drawn(const Batch& batch, const PipelineSetup& setup) {
    const bool can_skip = setup.repeats() > 1 || setup.pass_count() > 1;
    return can_skip && batch.view != Batch::every_view ? 1 : setup.view_count;
}

DrawList upload_batches(FrameContext& frame, const BatchList& list, MeshPass pass);

/// Draws the batches from `begin` up to `end`, but for those whose assets are still on their way.
void draw_batches(FrameContext& frame, const DrawList& draws, std::size_t begin, std::size_t end,
                  MeshPass pass, PassBlock constants = {});

}  // namespace vergence::render
