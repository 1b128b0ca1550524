// Starting and ending an application.
#include <vergence/app/command_line.hpp>
#include <vergence/core/files.hpp>

#include "app/app_state.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"

namespace vergence {
namespace {

void check_render_scale(double scale) {
    if (!(scale >= min_render_scale && scale <= max_render_scale)) {
        fail(ErrorCode::bad_argument, "the render scale must be from {} to {}, not {}",
             min_render_scale, max_render_scale, scale);
    }
}

std::string unused_picture_name() {
    std::string name = "vergence.png";
    std::error_code ignored;
    for (int number = 2; exists(std::filesystem::symlink_status(name, ignored)); ++number) {
        name = fmt::format("vergence-{}.png", number);
    }
    return name;
}

}  // namespace

App::State::State(AppOptions given) : options(std::move(given)) {
    if (options.read_variable) {
        CommandLine line(options.name, "");
        add_runtime_options(line, options);
        add_frame_options(line, options);
        line.read_variable(options_variable);
    }
    check_options(options);
    check_render_scale(options.render_scale.value_or(1));
    if (!options.sky.empty()) sky = std::make_shared<const HdrImage>(load_hdr(options.sky));

    std::string why_no_window;
    try {
        if (options.mirror && options.draw) window.emplace(WindowDescription{options.name});
    } catch (const Error& error) {
        why_no_window = error.what();
    }
    Window* shown_in = window ? &*window : nullptr;
    graphics.emplace(options, shown_in);
    chosen = choose_runtime(options, options.draw ? &*graphics : nullptr, shown_in);

    set_render_settings(options.render);
    if (chosen.replay != nullptr) replayed_note = chosen.replay->note();
    if (!chosen.is_real() && !is_scripted(options)) {
        if (window) options.log.info(desktop_controls_help());
        if (!why_no_window.empty() && options.frames == 0) settle_for_one_picture(why_no_window);
    }
    if (!options.stats.empty()) statistics.emplace();
    if (!options.trace.empty()) trace.emplace(options.trace);
}

void App::State::set_render_settings(RenderSettings settings) {
    // Where nobody waits for a frame, it matters more that the pictures repeat.
    const bool is_live = chosen.is_real() || (window && !is_scripted(options));
    settings.streaming = settings.streaming && is_live;
    options.render = settings;
}

void App::State::settle_for_one_picture(const std::string& reason) {
    options.log.info(reason + ", so only one frame is drawn");
    options.frames = 1;
    if (options.screenshot.empty()) options.screenshot = unused_picture_name();
    announces_picture = true;
}

// A runtime wants a few more frames in which to end its session. One that hangs is left to it.
void App::State::leave_runtime() {
    if (!chosen.is_real() || has_runtime_quit) return;
    Runtime& runtime = *chosen.unrecorded;
    runtime.request_quit();
    const Duration deadline = platform::steady_time() + seconds(2);
    while (!has_runtime_quit && platform::steady_time() < deadline) {
        has_runtime_quit = runtime.wait_frame().has(EventType::quit);
    }
}

void App::State::write_results() {
    if (statistics) {
        if (options.draw && graphics->is_open()) {
            Renderer& renderer = graphics->renderer(*chosen.runtime);
            renderer.wait_idle();
            statistics->take_results(renderer.stats());
        }
        write_file(options.stats, statistics->to_json(chosen.runtime->name()));
    }
    if (options.screenshot.empty()) return;
    const std::optional<Image>& picture = graphics->last_picture();
    if (!picture) {
        fail(ErrorCode::no_headset, "'{}' was not written, since no frame was ever drawn",
             options.screenshot);
    }
    save_png(without_holes(*picture, chosen.runtime->info()), options.screenshot);
    if (announces_picture) {
        options.log.info("wrote " +
                         to_utf8(std::filesystem::absolute(to_path(options.screenshot))));
    }
}

App::App(AppOptions options) : state_(std::make_unique<State>(std::move(options))) {}

App::~App() {
    try {
        // A run that failed leaves the files of earlier ones as they were.
        if (std::uncaught_exceptions() > state_->exceptions_at_start) {
            state_->leave_runtime();
        } else if (state_->frame != nullptr) {
            finish();
        }
    } catch (const std::exception& error) {
        state_->options.log.error(error.what());
    }
}

void App::finish() {
    if (std::exchange(state_->is_finished, true)) return;
    state_->end_turn();
    state_->leave_runtime();
    state_->write_results();
    state_->interrupts.reset();
}

void App::quit() {
    state_->wants_to_stop = true;
}

Runtime& App::runtime() const {
    return *state_->chosen.runtime;
}

Simulator* App::simulator() const {
    return state_->chosen.simulator;
}

Window* App::window() const {
    return state_->window ? &*state_->window : nullptr;
}

const AppOptions& App::options() const {
    return state_->options;
}

const std::string& App::replayed_note() const {
    return state_->replayed_note;
}

void App::set_render_settings(const RenderSettings& settings) {
    state_->set_render_settings(settings);
}

void App::set_render_path(RenderPath path) {
    state_->graphics->set_path(std::move(path));
}

void App::set_render_scale(double scale) {
    check_render_scale(scale);
    state_->options.render_scale = scale;
}

std::vector<Layer>& App::layers() {
    return state_->submission.layers;
}

const RenderStats& App::render_stats() const {
    return state_->render_stats;
}

}  // namespace vergence
