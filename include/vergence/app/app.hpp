// A VR application: the runtime, the GPU, the window and the frame loop.
#pragma once

#include <memory>

#include <vergence/app/options.hpp>
#include <vergence/render/path.hpp>
#include <vergence/rig/rig.hpp>
#include <vergence/xr/runtime.hpp>

namespace vergence {

class Simulator;

/// Knows no scene between frames, so any scene can be drawn in any frame. Use it from one thread.
///
///     while (auto frame = app.next_frame()) {
///         rig.update(*frame);
///         app.render(scene, rig);
///     }
class App {
public:
    /// Opens a runtime, says which, and opens a window if there is a display. A simulator that
    /// wants a window, finds no display and has nothing to end it draws one frame into a new file.
    explicit App(AppOptions options = {});
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    /// Calls `finish`, and logs what that would throw.
    ~App();

    /// Waits for the next turn of the loop. Frames keep coming while the headset is off or the
    /// runtime is gone. Null once it is time to stop, after calling `finish`.
    const Frame* next_frame();
    /// Draws the frame, if it should be drawn. `rig` must be in `scene`, and updated for the frame.
    void render(Scene& scene, Rig& rig);
    /// Makes the next `next_frame` give null.
    void quit();
    /// Leaves VR, and writes the screenshot and the statistics. No frame comes after it.
    void finish();

    /// For haptics, action sets and what the headset can do.
    Runtime& runtime() const;
    /// Null on a real headset and in a replay.
    Simulator* simulator() const;
    /// Null if there is none.
    Window* window() const;
    /// With those of `VERGENCE_OPTIONS`.
    const AppOptions& options() const;
    /// The `recording_note` of the recording that is being replayed. Otherwise empty.
    const std::string& replayed_note() const;

    /// These three take effect in the next frame that is drawn. A bad scale throws `bad_argument`.
    void set_render_settings(const RenderSettings& settings);
    void set_render_path(RenderPath path);
    void set_render_scale(double scale);
    /// Shown over every frame until they are changed.
    std::vector<Layer>& layers();
    /// Of the last frame that was drawn.
    const RenderStats& render_stats() const;

    /// Draws what the rig sees now, with the views side by side, and waits for the picture. It
    /// works even without `AppOptions::draw`. Throws `no_runtime` while the runtime is lost.
    Image snapshot(Scene& scene, const Rig& rig);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
