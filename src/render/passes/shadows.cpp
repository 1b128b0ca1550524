// The sun's shadow, drawn once for all views.
//
// Each cascade is a sphere around the head, not a slice of a frustum. So it suits any field of view
// and does not change as the head turns. It moves in steps of many whole texels, so edges hold
// still as the head moves, and it is drawn again only when it steps or the scene changes.
#include <vergence/math/orthographic.hpp>
#include <vergence/math/rotations.hpp>

#include "render/attachments.hpp"
#include "render/draw_meshes.hpp"
#include "render/passes/passes.hpp"
#include "render/visibility.hpp"

namespace vergence::render {
namespace {

constexpr std::array<float, cascade_count> cascade_radii{3, 12, 48};  // In the user's real metres.
constexpr std::uint32_t map_size = 2048;
constexpr float texels_a_step = 128;
constexpr float reach_in_radii = 1.125F;  // Leaves room for half a step, and for the filter.

struct SunView : Space<> {};

// Where a cascade stands, and among what. While that stays the same, so does its picture.
struct Stance {
    Vector<double, 3> steps;
    Quat sun_to_world;
    float reach = 0;
    std::uint64_t caster_revision = 0;

    friend bool operator==(const Stance&, const Stance&) = default;
};

class ShadowPass final : public PassRecorder {
    struct Cascade {
        Stance drawn;
        bool is_stale = true;
        BatchList casters;
        ViewVolume volume;
        DrawBuffers buffers;
        gpu::Owned<VkImageView> layer;
    };

    bool prepare(FrameContext& frame) override {
        const bool is_needed = (frame.pipelines.setup().features & feature::shadows) != 0 &&
                               frame.cache.groups().any_is_lit() && frame.block.sun_color != Vec3{};
        if (!is_needed) {
            for (Cascade& cascade : cascades_) cascade.drawn = {};
            return false;
        }
        if (!map_.view) make_map(frame);
        frame.bindings.set(binding::shadow_map, map_.view.get(), frame.fixtures.shadow_sampler());
        frame.block.cascade_texels.w = 1.0F / map_size;
        bool any_is_stale = false;
        for (std::uint32_t i = 0; i < cascade_count; ++i) {
            place(frame, i);
            any_is_stale = any_is_stale || cascades_[i].is_stale;
        }
        return any_is_stale;
    }

    void make_map(FrameContext& frame) {
        map_.image = {frame.device,
                      {shadow_format,
                       {map_size, map_size},
                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                       cascade_count}};
        map_.view = gpu::make_view(frame.device, {map_.image.vk(), shadow_format},
                                   VK_IMAGE_VIEW_TYPE_2D_ARRAY);
        for (std::uint32_t i = 0; i < cascade_count; ++i) {
            cascades_[i].layer = gpu::make_view(
                frame.device, {map_.image.vk(), shadow_format, i, 1}, VK_IMAGE_VIEW_TYPE_2D);
        }
        gpu::transition(frame.commands, {map_.image.vk(), shadow_format}, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }

    void place(FrameContext& frame, std::uint32_t index) {
        const auto& [head_axes, head] = frame.viewpoint.head_to_world;
        // The scale is read off a rotating matrix, so its last bits waver.
        const float scale = std::exp2(std::round(std::log2(length(head_axes.row(0))) * 64) / 64);
        const float radius = cascade_radii[index] * scale;
        Stance stance{
            .sun_to_world = rotation_between(forward_in<SunView>.xyz(), -frame.block.to_sun),
            .reach = radius * reach_in_radii,
            .caster_revision = frame.cache.caster_revision()};
        const float texel = 2 * stance.reach / map_size;
        const Mat3 axes = to_matrix(stance.sun_to_world);
        Vec3 center;
        for (int i = 0; i < 3; ++i) {
            const double along = double{head.x} * axes(i, 0) + double{head.y} * axes(i, 1) +
                                 double{head.z} * axes(i, 2);
            stance.steps[i] = std::round(along / (texel * texels_a_step));
            center +=
                axes.row(i) * static_cast<float>(stance.steps[i] * texel * texels_a_step - along);
        }
        const Pose<SunView, AroundHead> sun_to_head{Point<AroundHead>(center), stance.sun_to_world};
        const float reach = stance.reach;
        const auto sun_to_clip =
            orthographic<SunView>({-reach, reach, -reach, reach}, -reach, reach, {.y_down = true});
        frame.block.to_shadow[index] = (inverse(sun_to_head) * *sun_to_clip).rows;
        frame.block.cascade_radii[static_cast<int>(index)] = radius;
        frame.block.cascade_texels[static_cast<int>(index)] = texel;

        Cascade& cascade = cascades_[index];
        cascade.is_stale = std::exchange(cascade.drawn, stance) != stance;
        if (!cascade.is_stale) return;
        // Open towards the sun.
        ViewVolume& volume = cascade.volume;
        volume.clear();
        for (const Vec3& inward :
             {axes.row(0), -axes.row(0), axes.row(2), -axes.row(2), -axes.row(1)}) {
            if (frame.settings.culling)
                volume.push_back({Normal<AroundHead>(inward), reach - dot(inward, center)});
        }
        frame.cache.culler().cull({&volume, 1}, cascade.casters, CullFor::shadow);
        cascade.buffers = upload_batches(frame, cascade.casters, MeshPass::shadow);
        // Pipelines that are still being built leave casters out.
        if (frame.stats.is_streaming) cascade.drawn = {};
    }

    void record(FrameContext& frame) override {
        const VkImageLayout drawn = gpu::attachment_layout(shadow_format);
        for (std::uint32_t i = 0; i < cascade_count; ++i) {
            const Cascade& cascade = cascades_[i];
            if (!cascade.is_stale) continue;
            // The cascade before this may still be reading its selection.
            gpu::barrier(frame.commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
            const Throngs& throngs = frame.cache.throngs();
            throng_casters_.run(frame, frame.visible.basis(), throngs.candidates(MeshPass::shadow),
                                throngs.members(), {MeshPass::shadow, {&cascade.volume, 1}});
            const gpu::ImageRange layer{map_.image.vk(), shadow_format, i, 1};
            gpu::transition(frame.commands, layer, VK_IMAGE_LAYOUT_UNDEFINED, drawn);
            begin_rendering(frame.commands, {map_size, map_size}, 0, nullptr,
                            {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                             .imageView = cascade.layer.get(),
                             .imageLayout = drawn,
                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                             .clearValue = {.depthStencil = {1}}});
            frame.view = i;
            list_draws(frame, cascade.casters, 0, cascade.casters.batches.size(), MeshPass::shadow,
                       draws_);
            draw_meshes(frame, draws_, cascade.buffers, MeshPass::shadow);
            throng_casters_.draw(frame);
            vkCmdEndRendering(frame.commands);
            gpu::transition(frame.commands, layer, drawn, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        }
        frame.view = 0;
    }

    SampledImage map_;
    std::vector<Draw> draws_;
    Selection throng_casters_;
    std::array<Cascade, cascade_count> cascades_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_shadow_pass() {
    return std::make_unique<ShadowPass>();
}

}  // namespace vergence::render
