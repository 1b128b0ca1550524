// The sun's shadow, drawn once for all views.
//
// Each cascade is a sphere around the head, not a slice of a frustum. So it suits any field of view
// and does not change as the head turns. It moves in steps of many whole texels, so edges hold
// still as the head moves, and it is drawn again only when it steps, or where the scene changes.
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

// Where a cascade stands.
struct Stance {
    Vector<double, 3> steps;
    Quat sun_to_world;
    float reach = 0;

    friend bool operator==(const Stance&, const Stance&) = default;
};

// A rectangle of texels, from `low` up to `high`.
struct Patch {
    Vec2 low{map_size, map_size};
    Vec2 high;

    bool is_empty() const { return !(low.x < high.x && low.y < high.y); }
    bool is_whole() const { return high - low == Vec2{map_size, map_size}; }
    VkRect2D rectangle() const {
        return {{static_cast<std::int32_t>(low.x), static_cast<std::int32_t>(low.y)},
                {static_cast<std::uint32_t>(high.x - low.x),
                 static_cast<std::uint32_t>(high.y - low.y)}};
    }
};

constexpr Patch whole_map{{}, {map_size, map_size}};

// `across` and `down` are the map's axes, in texels for each metre.
Patch patch_under(std::span<const Sphere<World>> places, const Point<World>& center,
                  const Vec3& across, const Vec3& down) {
    constexpr float room_for_late_moves = 16;
    Patch all;
    for (const Sphere<World>& place : places) {
        const Vec3 offset = (place.center - center).xyz();
        const Vec2 middle = Vec2{dot(offset, across), dot(offset, down)} + whole_map.high / 2;
        const float reach = place.radius * length(across) + room_for_late_moves;
        const Patch own{
            max(Vec2{std::floor(middle.x - reach), std::floor(middle.y - reach)}, whole_map.low),
            min(Vec2{std::ceil(middle.x + reach), std::ceil(middle.y + reach)}, whole_map.high)};
        if (!own.is_empty()) all = {min(all.low, own.low), max(all.high, own.high)};
    }
    return all;
}

class ShadowPass final : public PassRecorder {
    struct Cascade {
        Stance drawn;
        std::uint64_t revision = 0;  // Of the casters that were drawn.
        Patch stale;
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
            any_is_stale = any_is_stale || !cascades_[i].stale.is_empty();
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
            .reach = radius * reach_in_radii};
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
        const CasterChanges::Revision& changes = frame.cache.caster_changes();
        const std::uint64_t behind =
            changes.number - std::exchange(cascade.revision, changes.number);
        const Vec3 across = axes.row(0), down = -axes.row(2);
        if (std::exchange(cascade.drawn, stance) != stance ||
            behind > (changes.is_anywhere ? 0U : 1U)) {
            cascade.stale = whole_map;
        } else {
            cascade.stale = behind == 0
                                ? Patch{}
                                : patch_under(changes.places, head + Direction<World>(center),
                                              across / texel, down / texel);
        }
        if (cascade.stale.is_empty()) return;

        // Open towards the sun.
        const Vec2 low = (cascade.stale.low - whole_map.high / 2) * texel;
        const Vec2 high = (cascade.stale.high - whole_map.high / 2) * texel;
        cascade.volume.clear();
        for (const auto& [inward, offset] : {std::pair{across, -low.x},
                                             {-across, high.x},
                                             {down, -low.y},
                                             {-down, high.y},
                                             {-axes.row(1), reach}}) {
            if (frame.settings.culling)
                cascade.volume.push_back(
                    {Normal<AroundHead>(inward), offset - dot(inward, center)});
        }
        frame.cache.culler().cull({&cascade.volume, 1}, cascade.casters, CullFor::shadow);
        cascade.buffers = upload_batches(frame, cascade.casters, MeshPass::shadow);
        // Pipelines that are still being built leave casters out.
        if (frame.stats.is_streaming) cascade.drawn = {};
    }

    void record(FrameContext& frame) override {
        const VkImageLayout drawn = gpu::attachment_layout(shadow_format);
        for (std::uint32_t i = 0; i < cascade_count; ++i) {
            const Cascade& cascade = cascades_[i];
            if (cascade.stale.is_empty()) continue;
            // The cascade before this may still be reading its selection.
            gpu::barrier(frame.commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
            const Throngs& throngs = frame.cache.throngs();
            throng_casters_.run(frame, frame.visible.basis(), throngs.candidates(MeshPass::shadow),
                                throngs.members(), {MeshPass::shadow, {&cascade.volume, 1}});
            const gpu::ImageRange layer{map_.image.vk(), shadow_format, i, 1};
            gpu::transition(frame.commands, layer,
                            cascade.stale.is_whole() ? VK_IMAGE_LAYOUT_UNDEFINED
                                                     : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                            drawn);
            begin_rendering(frame.commands, {map_size, map_size}, cascade.stale.rectangle(), 0,
                            nullptr,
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
