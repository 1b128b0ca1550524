#include "render/draw_meshes.hpp"

#include <vergence/stereo/instancing.hpp>

namespace vergence::render {
namespace {

class MeshDrawer {
public:
    MeshDrawer(FrameContext& frame, MeshPass pass) : frame_(frame), pass_(pass) {}

    // Returns false if something is not ready.
    bool bind(const DrawGroup& group) {
        const MeshPack& pack = *group.pack;
        VkPipeline pipeline = pipeline_of(group);
        if (pipeline == VK_NULL_HANDLE || !pack.is_ready || !bind_textures(group.key.look))
            return false;
        if (std::exchange(pipeline_, pipeline) != pipeline) {
            vkCmdBindPipeline(frame_.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        }
        // A wall with one side must stop the sun from either.
        const bool both_sides = group.key.look.double_sided || pass_ == MeshPass::shadow;
        const VkCullModeFlags cull = both_sides ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT;
        if (std::exchange(cull_, cull) != cull) vkCmdSetCullMode(frame_.commands, cull);
        const VkFrontFace front =
            group.key.is_mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE;
        if (std::exchange(front_, front) != front) vkCmdSetFrontFace(frame_.commands, front);
        if ((group.key.deformations & feature::morphed) != 0)
            frame_.bindings.set(binding::morph_targets, pack.morph_targets());
        frame_.bindings.flush(frame_.commands);
        if (std::exchange(pack_, &pack) != &pack) pack.bind(frame_.commands);
        return true;
    }

    void draw(const Draw& draw, const BufferRange& commands) {
        const auto draw_indirect =
            pack_->is_indexed() ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect;
        draw_indirect(frame_.commands, commands.buffer,
                      commands.offset + draw.first_command * sizeof(DrawCommand),
                      draw.command_count, sizeof(DrawCommand));
        ++frame_.stats.draws;
    }

private:
    VkPipeline pipeline_of(const DrawGroup& group) const {
        Pipelines& pipelines = frame_.pipelines;
        if (pass_ == MeshPass::outline)
            return pipelines.get(pipelines.request(silhouette_of(group, feature::outline_pass)),
                                 frame_.view);
        return pipelines.find(pass_ == MeshPass::shadow ? group.shadow_pipeline : group.pipeline,
                              frame_.view);
    }

    bool bind_textures(const Look& look) {
        for (std::uint32_t map = 0; map < look.textures.size(); ++map) {
            if ((look.features >> map & 1) == 0) continue;
            const GpuTexture& texture = frame_.cache.assets().texture(look.textures[map]);
            if (!texture.is_ready) return false;
            frame_.bindings.set(binding::first_map + map, texture.view(), texture.sampler());
        }
        return true;
    }

    FrameContext& frame_;
    MeshPass pass_;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    VkCullModeFlags cull_ = VK_CULL_MODE_FLAG_BITS_MAX_ENUM;
    VkFrontFace front_ = VK_FRONT_FACE_MAX_ENUM;
    const MeshPack* pack_ = nullptr;
};

// selection.glsl fills in commands by the same rules.
DrawCommand command_for(const GpuMesh& mesh, const Batch& batch, std::uint32_t repeats) {
    const GpuMesh::Level& level = mesh.levels[batch.level];
    const auto [instances, first_instance] = instances_of(batch, repeats);
    if (!mesh.pack->is_indexed())
        return {level.count, instances, level.first, static_cast<std::int32_t>(first_instance), 0};
    return {level.count, instances, level.first, static_cast<std::int32_t>(mesh.first_vertex),
            first_instance};
}

}  // namespace

std::uint64_t triangles_of(const FrameContext& frame, const Batch& batch,
                           const ViewSpread& spread) {
    const std::uint64_t each =
        frame.cache.groups()[batch.group].culling.levels[batch.level].triangles;
    return each * batch.count * spread.views_drawn(batch.view);
}

DrawBuffers upload_batches(FrameContext& frame, const BatchList& list, MeshPass pass) {
    const ViewSpread spread(frame.pipelines.setup(), pass);
    const Scratch<DrawCommand> commands = frame.slot.scratch<DrawCommand>(list.batches.size());
    DrawCommand* next = commands.data;
    for (const Batch& batch : list.batches) {
        const GpuMesh& mesh = frame.cache.assets().mesh(frame.cache.groups()[batch.group].key.mesh);
        *next++ = command_for(mesh, batch, spread.repeats);
        frame.stats.triangles += triangles_of(frame, batch, spread);
    }
    return {frame.slot.copy(list.objects), commands.range};
}

void list_draws(const FrameContext& frame, const BatchList& list, std::size_t begin,
                std::size_t end, MeshPass pass, std::vector<Draw>& draws) {
    const ViewSpread spread(frame.pipelines.setup(), pass);
    draws.clear();
    for (std::size_t i = begin; i < end; ++i) {
        append(draws,
               {list.batches[i].group, static_cast<std::uint32_t>(i), 1, list.batches[i].view},
               frame.cache.groups(), spread);
    }
}

void draw_meshes(FrameContext& frame, std::span<const Draw> draws, const DrawBuffers& buffers,
                 MeshPass pass, PassBlock constants) {
    if (draws.empty()) return;
    constants.view = frame.view;
    frame.bindings.push(frame.commands, constants);
    frame.bindings.set(binding::items, buffers.objects);
    // Another pass may have left a picture of another kind here.
    frame.bindings.set(binding::first_map, frame.fixtures.white(), frame.fixtures.plain_sampler());
    MeshDrawer drawer(frame, pass);
    for (const Draw& draw : draws) {
        if (draw.view != Batch::every_view && draw.view != frame.view) continue;
        if (drawer.bind(frame.cache.groups()[draw.group])) drawer.draw(draw, buffers.commands);
    }
}

}  // namespace vergence::render
