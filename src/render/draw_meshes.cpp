#include "render/draw_meshes.hpp"

namespace vergence::render {
namespace {

class MeshDrawer {
public:
    MeshDrawer(FrameContext& frame, MeshPass pass) : frame_(frame), pass_(pass) {}

    // Returns false if something is not ready.
    bool bind(const DrawGroup& group) {
        const GpuMesh& mesh = frame_.cache.assets().mesh(group.key.mesh);
        VkPipeline pipeline = pipeline_of(group);
        if (pipeline == VK_NULL_HANDLE || !mesh.is_ready || !bind_textures(group.key.look))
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
            frame_.bindings.set(binding::morph_targets, mesh.morph_targets());
        frame_.bindings.flush(frame_.commands);
        if (std::exchange(mesh_, &mesh) != &mesh) mesh.bind(frame_.commands);
        return true;
    }

    void draw(const DrawList& draws, std::size_t begin, std::size_t end) {
        const auto draw_indirect =
            mesh_->is_indexed() ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect;
        draw_indirect(frame_.commands, draws.commands.buffer,
                      draws.commands.offset + begin * sizeof(DrawCommand),
                      static_cast<std::uint32_t>(end - begin), sizeof(DrawCommand));
        const PipelineSetup& setup = frame_.pipelines.setup();
        for (const Batch& batch : std::span(draws.list->batches).subspan(begin, end - begin)) {
            const std::uint32_t views =
                pass_ == MeshPass::shadow
                    ? 1
                    : std::min(views_drawn(batch, setup), setup.views_per_draw());
            frame_.stats.triangles +=
                std::uint64_t{mesh_->triangles(batch.level)} * batch.count * views;
            ++frame_.stats.draws;
        }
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
    const GpuMesh* mesh_ = nullptr;
};

}  // namespace

DrawCommand command_for(const FrameContext& frame, const Batch& batch, MeshPass pass) {
    const GpuMesh& mesh = frame.cache.assets().mesh(frame.cache.groups()[batch.group].key.mesh);
    const std::uint32_t repeats = pass == MeshPass::shadow ? 1 : frame.pipelines.setup().repeats();
    const auto [first, count] = mesh.levels()[batch.level];
    const bool is_for_one = repeats > 1 && batch.view != Batch::every_view;
    const std::uint32_t instances = is_for_one ? batch.count : batch.count * repeats;
    const std::uint32_t first_instance =
        is_for_one ? batch.first | (batch.view + 1U) << only_view_shift : batch.first * repeats;
    if (mesh.is_indexed()) return {count, instances, first, 0, first_instance};
    return {count, instances, first, static_cast<std::int32_t>(first_instance), 0};
}

DrawList upload_batches(FrameContext& frame, const BatchList& list, MeshPass pass) {
    const Scratch<DrawCommand> commands = frame.slot.scratch<DrawCommand>(list.batches.size());
    DrawCommand* next = commands.data;
    for (const Batch& batch : list.batches) *next++ = command_for(frame, batch, pass);
    return {&list, frame.slot.copy(list.objects), commands.range};
}

void draw_batches(FrameContext& frame, const DrawList& draws, std::size_t begin, std::size_t end,
                  MeshPass pass, PassBlock constants) {
    constants.view = frame.view;
    frame.bindings.push(frame.commands, constants);
    frame.bindings.set(binding::items, draws.objects);
    // Another pass may have left a picture of another kind here.
    frame.bindings.set(binding::first_map, frame.fixtures.white(), frame.fixtures.plain_sampler());

    const std::vector<Batch>& batches = draws.list->batches;
    const bool is_one_of_several =
        pass != MeshPass::shadow && frame.pipelines.setup().pass_count() > 1;
    const auto is_wanted = [&](const Batch& batch) {
        return !is_one_of_several || batch.view == Batch::every_view || batch.view == frame.view;
    };
    MeshDrawer drawer(frame, pass);
    while (begin < end) {
        const std::uint32_t group = batches[begin].group;
        std::size_t run_end = begin;
        while (run_end < end && batches[run_end].group == group && is_wanted(batches[run_end]))
            ++run_end;
        if (run_end > begin && drawer.bind(frame.cache.groups()[group]))
            drawer.draw(draws, begin, run_end);
        begin = std::max(run_end, begin + 1);
    }
}

}  // namespace vergence::render
