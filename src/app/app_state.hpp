#pragma once

#include <exception>

#include <vergence/app/app.hpp>
#include <vergence/core/platform.hpp>

#include "app/graphics.hpp"
#include "app/runtime_choice.hpp"
#include "app/statistics.hpp"
#include "app/trace.hpp"

namespace vergence {

struct App::State {
    explicit State(AppOptions given);

    void settle_for_one_picture(const std::string& reason);
    void set_render_settings(RenderSettings settings);
    void prepare(Scene& scene, const Rig& rig) const;
    bool should_stop();
    void end_turn();
    void leave_runtime();
    void write_results();
    PixelSize view_size() const;
    bool draw(Scene& scene, Rig& rig);

    AppOptions options;
    std::optional<Window> window;
    std::optional<Graphics> graphics;
    ChosenRuntime chosen;
    std::optional<platform::InterruptCatcher> interrupts;
    std::optional<Statistics> statistics;
    std::optional<Trace> trace;
    std::shared_ptr<const HdrImage> sky;
    std::string replayed_note;
    bool announces_picture = false;
    int exceptions_at_start = std::uncaught_exceptions();

    const Frame* frame = nullptr;  ///< Null between turns.
    bool has_called_render = false;
    bool has_rendered = false;
    std::uint64_t rendered_frames = 0;
    bool wants_to_stop = false;
    bool has_runtime_quit = false;
    bool is_finished = false;
    Submission submission;
    RenderStats render_stats;
    StereoMode stereo_in_use = StereoMode::automatic;
};

}  // namespace vergence
