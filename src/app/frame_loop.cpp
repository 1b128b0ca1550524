// One turn of the loop. Once it is steady it allocates nothing.
#include <algorithm>

#include "app/app_state.hpp"
#include "core/fail.hpp"

namespace vergence {
namespace {

// How far a fresher prediction for the same display time may differ and still be used.
constexpr LateMargin late_margin{2_deg, 0.02F};

}  // namespace

void App::State::prepare(Scene& scene, const Rig& rig) const {
    if (&rig.scene() != &scene) {
        fail(ErrorCode::bad_argument, "the rig is in another scene; give each scene its own");
    }
    if (options.background) scene.environment().background = options.background;
    if (sky) scene.environment().sky = sky;
}

bool App::State::should_stop() {
    if (window) {
        const DesktopInput& input = window->poll();
        if (input.close_requested || input.keys.was_pressed(Key::escape)) return true;
    }
    return wants_to_stop || has_runtime_quit || chosen.has_played_out() ||
           (options.frames != 0 && rendered_frames >= options.frames) ||
           (interrupts && interrupts->caught());
}

void App::State::end_turn() {
    const Frame* ended = std::exchange(frame, nullptr);
    if (ended == nullptr) return;
    if (statistics && has_rendered) statistics->end_drawn_turn(render_stats, stereo_in_use);
    if (trace) trace->write(*ended, has_rendered);
}

const Frame* App::next_frame() {
    State& state = *state_;
    if (state.is_finished) return nullptr;
    // Not before the first frame, so that Ctrl-C still cuts a long load short.
    if (state.options.catch_interrupts && !state.interrupts) state.interrupts.emplace();
    state.end_turn();
    if (state.statistics) state.statistics->start_turn();
    if (state.should_stop()) {
        finish();
        return nullptr;
    }

    while (state.frame == nullptr) {
        try {
            state.frame = &state.chosen.runtime->wait_frame();
        } catch (const Error& error) {
            if (!state.graphics->recover_from(error)) throw;
        }
    }
    state.has_called_render = false;
    state.has_rendered = false;
    for (const Event& event : state.frame->events) {
        if (event.type == EventType::quit) state.has_runtime_quit = true;
        if (event.type == EventType::mask_changed || event.type == EventType::started ||
            event.type == EventType::resumed) {
            state.graphics->forget_hidden_areas();
        }
    }
    return state.frame;
}

PixelSize App::State::view_size() const {
    const PixelSize full = chosen.runtime->recommended_view_size();
    double scale = options.render_scale.value_or(1);
    if (!options.render_scale && window && !chosen.is_real() && options.screenshot.empty() &&
        options.stats.empty()) {
        const PixelSize room = window->size();
        const bool shows_two =
            options.mirror == MirrorViews::both && frame != nullptr && frame->views.size() > 1;
        scale = std::clamp(std::min(room.width / ((shows_two ? 2.0 : 1.0) * full.width),
                                    room.height / (1.0 * full.height)),
                           min_render_scale, 1.0);
    }
    const auto scaled = [&](std::uint32_t pixels) {
        return static_cast<std::uint32_t>(std::max(std::lround(pixels * scale), 1L));
    };
    return {scaled(full.width), scaled(full.height)};
}

bool App::State::draw(Scene& scene, Rig& rig) {
    Runtime& runtime = *chosen.runtime;
    const Viewpoint viewpoint = rig.viewpoint();
    submission.head = frame->head;
    submission.views = viewpoint.views;
    submission.near_distance = viewpoint.near_distance;
    submission.far_distance = viewpoint.far_distance;
    Tracked<Head> late_head = frame->head;
    PerHand<HandState> late_hands = frame->hands;
    if (!options.draw) {
        runtime.locate_late(late_head, late_hands);
        rig.update_late(late_head, late_hands);
        return true;
    }

    if (!graphics->is_open()) return false;
    const ViewTargets* targets =
        runtime.acquire_targets(graphics->renderer(runtime).target_layout(), view_size());
    if (targets == nullptr) return false;
    Renderer& renderer = graphics->renderer(runtime);
    renderer.record(scene, viewpoint, *targets, frame->time,
                    chosen.simulator != nullptr ? LateMargin{} : late_margin);
    runtime.locate_late(late_head, late_hands);
    if (renderer.submit(scene, rig.update_late(late_head, late_hands))) {
        submission.head = late_head;
    } else {
        rig.update_late(frame->head, late_hands);
    }
    render_stats = renderer.stats();
    stereo_in_use = renderer.settings().stereo;

    // The runtime may be lost, and the renderer with it, while it takes the frame.
    graphics->copy_frame(*targets, !chosen.is_real());
    runtime.submit(submission);
    graphics->present();
    return true;
}

void App::render(Scene& scene, Rig& rig) {
    State& state = *state_;
    if (state.frame == nullptr || state.has_called_render) {
        fail(ErrorCode::out_of_order, "call render once for each frame that next_frame gives");
    }
    if (rig.time() != state.frame->time) {
        fail(ErrorCode::out_of_order, "call rig.update(frame) before rendering the frame");
    }
    state.prepare(scene, rig);
    state.has_called_render = true;
    try {
        state.has_rendered = state.frame->should_render && state.draw(scene, rig);
    } catch (const Error& error) {
        if (!state.graphics->recover_from(error)) throw;
    }
    if (state.has_rendered) ++state.rendered_frames;
    if (state.trace) state.trace->note(rig);
    rig.end_frame();
}

Image App::snapshot(Scene& scene, const Rig& rig) {
    State& state = *state_;
    state.prepare(scene, rig);
    if (!rig.time()) fail(ErrorCode::out_of_order, "the rig has no views before its first update");
    if (!state.graphics->is_open()) {
        if (state.options.draw) fail(ErrorCode::no_runtime, "there is no GPU without the runtime");
        gpu::DeviceFactory plain;
        state.graphics->open(plain);
    }
    try {
        Renderer& renderer = state.graphics->renderer(runtime());
        return without_holes(renderer.snapshot(scene, rig.viewpoint(), state.view_size()),
                             runtime().info());
    } catch (const Error& error) {
        state.graphics->give_up_device(error);
        throw;
    }
}

}  // namespace vergence
