#include <vergence/render/renderer.hpp>

#include <vergence/gpu/target_images.hpp>

#include "core/fail.hpp"
#include "render/frame_block.hpp"
#include "render/light_bins.hpp"
#include "render/path_recorder.hpp"
#include "render/visibility.hpp"

namespace vergence {
namespace {

using namespace render;

// By the measurements in docs/performance.md. Other makers' GPUs have not been measured.
StereoMode fastest_mode(const gpu::Device& device) {
    constexpr std::uint32_t nvidia = 0x10DE;
    if (device.is_software()) return StereoMode::instanced;
    return device.properties().vendorID == nvidia ? StereoMode::two_pass : StereoMode::multiview;
}

RenderSettings settled(RenderSettings settings, const gpu::Device& device) {
    if (!std::has_single_bit(settings.msaa) || settings.msaa > 8) {
        fail(ErrorCode::bad_argument, "msaa is 1, 2, 4 or 8, not {}", settings.msaa);
    }
    if (!(settings.lod_error >= 0 && scalar::is_finite(settings.lod_error))) {
        fail(ErrorCode::bad_argument, "lod_error is zero or more pixels, not {}",
             settings.lod_error);
    }
    const VkPhysicalDeviceLimits& limits = device.properties().limits;
    while ((settings.msaa & limits.framebufferColorSampleCounts &
            limits.framebufferDepthSampleCounts) == 0)
        settings.msaa /= 2;
    if (device.shading_rate_texel().width == 0) settings.foveation = false;
    if (settings.stereo == StereoMode::automatic) settings.stereo = fastest_mode(device);
    return settings;
}

// What is kept for as long as one scene is being drawn.
struct SceneState {
    SceneState(const gpu::Device& device, Fixtures& fixtures, Pipelines& pipelines,
               Kernels& kernels, const std::vector<HiddenArea>& hidden_areas)
        : cache(device, fixtures, pipelines, kernels), passes(hidden_areas, pipelines) {}

    SceneCache cache;
    PathRecorder passes;
    LightBins lights;
    Visibility visible{cache};
    std::uint64_t ticket = 0;
};

// What `record` leaves for `submit`.
struct Recorded {
    Viewpoint viewpoint;
    LateMargin margin;
    FrameBlock block;
    Scratch<FrameBlock> sent_block;
};

}  // namespace

struct Renderer::State {
    State(const gpu::Device& gpu, const RenderSettings& wanted)
        : device(gpu),
          settings(settled(wanted, gpu)),
          fixtures(gpu),
          bindings(gpu),
          pipelines(gpu, bindings.layout()),
          kernels(gpu),
          slots{FrameSlot(gpu, kernels.scatter), FrameSlot(gpu, kernels.scatter)} {}

    FrameSlot& slot() { return slots[frame_number % frames_in_flight]; }

    PipelineSetup setup_for(const SceneData& scene, const ViewTargets& targets) const {
        std::uint32_t features = pipelines.setup().features & feature::lights;
        // A real GPU pays nothing for an empty loop, and so is spared a stall at the first light.
        if (!scene.lights.empty() || !device.is_software()) features |= feature::lights;
        if (settings.shadows && has_pass(path, BuiltInPass::shadows)) features |= feature::shadows;
        return {settings.stereo,
                targets.shape.view_count,
                settings.msaa,
                static_cast<VkFormat>(targets.color_format),
                targets.depth.empty() ? VK_FORMAT_D32_SFLOAT
                                      : static_cast<VkFormat>(targets.depth_format),
                features,
                settings.stereo == StereoMode::multiview && device.is_software(),
                settings.foveation};
    }

    // Returns whether slow work may be left to the background.
    bool take_in_changes(SceneData& scene, const ViewTargets& targets) {
        // A frame that was never submitted, or that failed half way, took its uploads with it.
        const bool is_abandoned = std::exchange(is_recording, true);
        if (is_abandoned) attachments.reset();
        recorded.reset();
        const bool is_known = scene.start_reading(current && !is_abandoned ? current->ticket : 0);
        if (!is_known)
            slot().retire(std::exchange(
                current,
                std::make_unique<SceneState>(device, fixtures, pipelines, kernels, hidden_areas)));
        if (settings.streaming) kernels.build_all();
        const bool is_new_setup = pipelines.set_up(setup_for(scene, targets), slot());
        const bool may_stream = !std::exchange(draws_everything, false) && settings.streaming &&
                                is_known && !is_new_setup;
        current->cache.update(scene, slot(), may_stream);
        current->ticket = scene.finish_reading();
        if (!attachments || !attachments->suit(targets, pipelines.setup())) {
            slot().retire(std::exchange(
                attachments,
                std::make_unique<Attachments>(device, targets, pipelines.setup(), slot())));
        }
        return may_stream && (current->cache.assets().is_streaming() || pipelines.is_busy());
    }

    // Completes the figures with those that only the GPU knows.
    void take_results(const FrameSlot& finished) {
        const GpuCounts& counts = finished.counts();
        const std::uint64_t listed = listed_triangles + counts.in_view + counts.in_shadows;
        stats.hidden_triangles = std::min<std::uint64_t>(counts.hidden, listed);
        stats.triangles = listed - stats.hidden_triangles;
        stats.gpu_time = finished.gpu_time();
    }

    // A shader needs something at every binding that it names, even where it reads none of it.
    void bind_shared_resources(FrameContext& frame) {
        bindings.set(binding::frame, frame.block_range);
        bindings.set(binding::instances, frame.cache.instances());
        bindings.set(binding::items, frame.visible.batch_buffers().objects);
        bindings.set(binding::materials, frame.cache.assets().materials());
        bindings.set(binding::deformations, frame.cache.deformations());
        bindings.set(binding::morph_targets, frame.cache.deformations());
        bindings.set(binding::lights, slot().copy(current->lights.lights()));
        bindings.set(binding::light_slabs, slot().copy(current->lights.slab_bits()));
        bindings.set(binding::shadow_map, fixtures.no_shadow(), fixtures.shadow_sampler());
        bindings.set(binding::reflections, frame.cache.assets().sky().reflections(),
                     fixtures.plain_sampler());
        bindings.set(binding::specular_albedo, fixtures.specular_albedo(),
                     fixtures.plain_sampler());
        for (std::uint32_t map = binding::first_map; map < binding::count; ++map) {
            bindings.set(map, fixtures.white(), fixtures.plain_sampler());
        }
        bindings.forget_pushed();
    }

    const gpu::Device& device;
    RenderSettings settings;
    RenderPath path = forward_path();
    std::vector<HiddenArea> hidden_areas;
    RenderStats stats;
    std::uint64_t listed_triangles = 0;  // Those of the last frame that the CPU chose.
    Fixtures fixtures;
    Bindings bindings;
    Pipelines pipelines;
    Kernels kernels;
    std::unique_ptr<SceneState> current;
    std::unique_ptr<Attachments> attachments;
    std::optional<Recorded> recorded;
    bool is_recording = false;
    bool draws_everything = false;  // In the next frame, however long that takes.
    std::uint64_t frame_number = 0;
    std::array<FrameSlot, frames_in_flight> slots;
};

Renderer::Renderer(const gpu::Device& device, const RenderSettings& settings)
    : state_(std::make_unique<State>(device, settings)) {}

Renderer::~Renderer() {
    vkQueueWaitIdle(state_->device.queue());
}

const RenderSettings& Renderer::settings() const {
    return state_->settings;
}

void Renderer::set_settings(const RenderSettings& settings) {
    state_->settings = settled(settings, state_->device);
}

void Renderer::set_path(const RenderPath& path) {
    check_path(path);
    state_->path = path;
}

TargetLayout Renderer::target_layout() const {
    if (settings().stereo == StereoMode::instanced) return TargetLayout::side_by_side;
    return settings().stereo == StereoMode::multiview ? TargetLayout::layered
                                                      : TargetLayout::separate;
}

void Renderer::set_hidden_areas(std::span<const HiddenArea> areas) {
    state_->hidden_areas.assign(areas.begin(), areas.end());
}

void Renderer::record(const Scene& scene, const Viewpoint& viewpoint, const ViewTargets& targets,
                      Duration time, const LateMargin& margin) {
    check_viewpoint(viewpoint, targets.shape);
    if (targets.shape.layout != target_layout() ||
        targets.color.size() != targets.shape.image_count()) {
        fail(ErrorCode::bad_argument,
             "the targets are not in the layout that `target_layout` names");
    }
    State& state = *state_;
    if (state.is_recording) wait_idle();
    FrameSlot& slot = state.slot();
    slot.begin();
    SceneData& data = scene.data();
    data.nodes.turn_billboards_to(viewpoint.head_to_world.position);
    const bool is_streaming = state.take_in_changes(data, targets);
    state.attachments->aim_foveation(viewpoint.views, slot);
    state.stats = {.is_streaming = is_streaming};

    Recorded recorded{viewpoint, margin,
                      start_frame_block(data.environment, viewpoint, targets.shape.view_size, time),
                      slot.scratch<FrameBlock>(1)};
    SceneCache& cache = state.current->cache;
    recorded.block.sky_harmonics = cache.assets().sky().matte_harmonics();
    FrameContext frame{state.device,
                       state.settings,
                       data,
                       viewpoint,
                       targets,
                       slot,
                       slot.drawing(),
                       state.fixtures,
                       state.bindings,
                       state.pipelines,
                       state.kernels,
                       *state.attachments,
                       cache,
                       recorded.block,
                       recorded.sent_block.range,
                       state.stats,
                       state.current->visible};
    frame.visible.cull(frame, margin);
    state.current->lights.update(data, viewpoint.head_to_world.position, frame.visible.volumes());
    frame.block.light_words = state.current->lights.words_per_slab();
    state.bind_shared_resources(frame);
    state.current->passes.prepare(state.path, frame);
    state.pipelines.build_missing(is_streaming);
    frame.visible.select(frame);
    state.current->passes.record(frame);
    state.listed_triangles = state.stats.triangles;
    state.take_results(slot);
    state.recorded = recorded;
}

bool Renderer::submit(const Scene& scene, const Affine<Head, World>& late_head_to_world) {
    State& state = *state_;
    if (!state.recorded || scene.data().revision != state.current->ticket) {
        fail(ErrorCode::out_of_order, "submit must follow record, with the same scene");
    }
    auto& [viewpoint, margin, block, sent_block] = *state.recorded;
    const bool is_late_used = is_within(margin, viewpoint.head_to_world, late_head_to_world);
    set_views(block, viewpoint, is_late_used ? late_head_to_world : viewpoint.head_to_world);
    *sent_block.data = block;
    state.recorded.reset();
    state.current->cache.send_late_moves(scene.data(), state.slot());
    state.slot().submit();
    state.is_recording = false;
    ++state.frame_number;
    return is_late_used;
}

Image Renderer::snapshot(const Scene& scene, const Viewpoint& viewpoint, PixelSize view_size) {
    const TargetShape shape{target_layout(), view_size,
                            static_cast<std::uint32_t>(viewpoint.views.size())};
    check_viewpoint(viewpoint, shape);
    const gpu::TargetImages images(state_->device, shape);
    state_->draws_everything = true;
    record(scene, viewpoint, images.targets());
    submit(scene, viewpoint.head_to_world);
    wait_idle();
    return gpu::read_color(state_->device, images.targets());
}

void Renderer::wait_for_room() {
    state_->slot().wait();
}

void Renderer::wait_idle() {
    for (FrameSlot& slot : state_->slots) slot.wait();
    state_->take_results(state_->slots[(state_->frame_number - 1) % frames_in_flight]);
}

const RenderStats& Renderer::stats() const {
    return state_->stats;
}

}  // namespace vergence
