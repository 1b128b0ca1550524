// Indirect draws of meshes, whether the CPU or the GPU filled them in.
#pragma once

#include "render/draw_groups.hpp"

namespace vergence::render {

enum class MeshPass : std::uint8_t { color, shadow, outline };

/// An unindexed command is shorter, but is given the same room.
using DrawCommand = VkDrawIndexedIndirectCommand;

/// In one call, on any GPU.
inline constexpr std::uint32_t most_commands = 65'535;

/// Neighbouring commands that need the state of `group`.
struct Draw {
    std::uint32_t group = 0;
    std::uint32_t first_command = 0;
    std::uint32_t command_count = 1;
    std::uint8_t view = Batch::every_view;  ///< Or the only view whose own pass needs them.
};

struct DrawBuffers {
    BufferRange objects{};
    BufferRange commands{};
};

/// How a pass reaches the views.
struct ViewSpread {
    ViewSpread(const PipelineSetup& setup, MeshPass pass)
        : views(pass == MeshPass::shadow ? 1 : setup.view_count),
          repeats(pass == MeshPass::shadow ? 1 : setup.repeats()),
          has_own_passes(pass != MeshPass::shadow && setup.pass_count() > 1) {}

    /// True multiview must draw a batch for views that do not see it too.
    bool can_skip_views() const { return repeats > 1 || has_own_passes; }
    std::uint32_t views_drawn(std::uint8_t view) const {
        return can_skip_views() && view != Batch::every_view ? 1 : views;
    }

    std::uint32_t views;
    std::uint32_t repeats;  ///< Of each instance.
    bool has_own_passes;
};

/// Appends a draw, or lengthens the last one if it can.
inline void append(std::vector<Draw>& draws, Draw draw, const DrawGroups& groups,
                   const ViewSpread& spread) {
    if (!spread.has_own_passes) draw.view = Batch::every_view;
    Draw* last = draws.empty() ? nullptr : &draws.back();
    if (last != nullptr && last->view == draw.view &&
        last->command_count + draw.command_count <= most_commands &&
        (last->group == draw.group || share_state(groups[last->group], groups[draw.group]))) {
        last->command_count += draw.command_count;
    } else {
        draws.push_back(draw);
    }
}

}  // namespace vergence::render
