#include "render/selection.hpp"

#include <algorithm>
#include <cmath>

#include "render/draw_meshes.hpp"
#include "render/growing_buffer.hpp"

namespace vergence::render {
namespace {

// As selection.glsl reads it.
struct RulesBlock {
    std::array<std::array<Vec4, 6>, max_views> planes{};  // All zeros keeps everything.
    std::uint32_t job_count = 0;
    std::uint32_t volume_count = 0;
    std::uint32_t view_count = 0;
    std::uint32_t repeats = 0;
    float detail_tolerance = 0;
    float hysteresis = detail_hysteresis;
    VkBool32 trusts_verdicts = VK_FALSE;
    VkBool32 is_for_shadow = VK_FALSE;
    float depth_step = 0;
    float sample_inset = 0;
    DepthPyramid::Layout pyramid{};
};

RulesBlock block_of(const FrameContext& frame, const SelectionRules& rules) {
    const ViewSpread spread(frame.pipelines.setup(), rules.pass);
    RulesBlock block{.volume_count = static_cast<std::uint32_t>(rules.volumes.size()),
                     .view_count = spread.views,
                     .repeats = spread.repeats,
                     .trusts_verdicts = rules.trusts_verdicts ? VK_TRUE : VK_FALSE,
                     .is_for_shadow = rules.pass == MeshPass::shadow ? VK_TRUE : VK_FALSE};
    for (std::size_t view = 0; view < rules.volumes.size(); ++view) {
        std::ranges::transform(rules.volumes[view], block.planes[view].begin(),
                               [](const Plane<AroundHead>& plane) {
                                   return extend(plane.normal.xyz(), plane.offset);
                               });
    }
    if (rules.reveal_against == nullptr) return block;
    const VkFormat format = frame.pipelines.setup().depth_format;
    const bool is_float = format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT;
    block.depth_step = is_float ? 0 : 0x1p-15F;
    // Vertices are snapped to a grid, by up to one of its steps.
    const float snap =
        std::ldexp(2.0F, -static_cast<int>(frame.device.properties().limits.subPixelPrecisionBits));
    block.sample_inset = (frame.pipelines.setup().samples == 1 ? 0.5F : 0) - snap;
    block.pyramid = rules.reveal_against->layout();
    return block;
}

}  // namespace

void Selection::run(FrameContext& frame, SelectionBasis& basis, const Candidates& candidates,
                    const BufferRange& objects, const SelectionRules& rules) {
    candidates_ = &candidates;
    pass_ = rules.pass;
    if (candidates.jobs().empty()) return;
    FrameSlot& slot = frame.slot;
    make_room(chosen_, sizeof(std::uint32_t) * candidates.object_count(), frame.device, slot);
    make_room(commands_, sizeof(DrawCommand) * candidates.command_count(), frame.device, slot);
    if (make_room(basis.verdicts, sizeof(std::uint32_t) * frame.scene.nodes.capacity(),
                  frame.device, slot)) {
        vkCmdFillBuffer(slot.uploads(), basis.verdicts.vk(), 0, VK_WHOLE_SIZE, 0);
    }
    RulesBlock block = block_of(frame, rules);
    block.job_count = static_cast<std::uint32_t>(candidates.jobs().size());
    block.detail_tolerance = basis.detail_tolerance;
    const Scratch<RulesBlock> sent = slot.scratch<RulesBlock>(1);
    *sent.data = block;

    const DepthPyramid* pyramid = rules.reveal_against;
    ComputeKernel& kernel = pyramid != nullptr ? frame.kernels.reveal : frame.kernels.select;
    kernel.bind(frame.commands, {{frame.block_range},
                                 {.texels = frame.cache.instances()},
                                 {objects},
                                 {sent.range},
                                 {slot.copy(candidates.jobs())},
                                 {whole(basis.verdicts)},
                                 {whole(chosen_)},
                                 {whole(commands_)},
                                 {slot.counts_range()},
                                 {pyramid != nullptr ? pyramid->cells() : objects}});
    ComputeKernel::dispatch_row(frame.commands, candidates.jobs().size());
    gpu::barrier(frame.commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void Selection::draw(FrameContext& frame) const {
    draw_meshes(frame, candidates_->draws(), {whole(chosen_), whole(commands_)}, pass_);
}

}  // namespace vergence::render
