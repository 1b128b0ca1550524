// Turns batch lists into draw commands.
#pragma once

#include "render/frame_context.hpp"

namespace vergence::render {

enum class MeshPass : std::uint8_t { color, shadow, outline };

DrawList upload_batches(FrameContext& frame, const BatchList& list, MeshPass pass);

/// Draws the batches from `begin` up to `end`, but for those whose assets are still on their way.
void draw_batches(FrameContext& frame, const DrawList& draws, std::size_t begin, std::size_t end,
                  MeshPass pass, PassBlock constants = {});

}  // namespace vergence::render
