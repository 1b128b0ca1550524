// A simulated user in a scene, for tests. It works with any test framework, or none.
#pragma once

#include <functional>

#include <vergence/app/app.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/simulator/simulator.hpp>

namespace vergence::testing {

struct SessionOptions {
    /// It always runs on the simulator, with no window, whatever the environment says. The render
    /// scale is 0.1 unless it is given.
    AppOptions app{};
    RigSettings rig{};
    /// Otherwise only `picture` and `eye` draw, and a test that calls neither needs no GPU.
    bool draw_every_frame = false;
};

/// Time passes only in `step`, one refresh for each frame, and nothing ever waits. What the user is
/// made to do shows in the next frame. Positions are in the room.
class Session {
public:
    explicit Session(SessionOptions options = {});

    Scene scene;
    Rig rig;
    App app;

    /// Adds code under test, which runs in every frame between updating the rig and drawing.
    void each_frame(std::function<void(const Frame&)> update);

    /// These two throw `out_of_order` if the application ends first.
    const Frame& step(int frames = 1);
    /// The nearest whole number of frames, and at least one.
    const Frame& step(Duration time);
    /// Returns whether the condition came to hold, after some frame, before the time was up.
    bool step_until(const std::function<bool()>& condition, Duration limit = seconds(10));
    /// Runs to the end of the script or replay. Throws `out_of_order` if there is neither.
    void play();
    /// The latest. Throws `out_of_order` before the first.
    const Frame& frame() const;

    void move_head(const Point<Stage>& position, const Heading& heading = {});
    void move_hand(Hand hand, const Point<Stage>& position, const Heading& heading = {});
    /// `control` is named as in OpenXR: "trigger", "squeeze", "a", "b", "menu", "thumbstick/click".
    void press(Hand hand, std::string_view control, float value = 1);
    void release(Hand hand, std::string_view control) { press(hand, control, 0); }
    /// Presses for one frame, and releases for another.
    void click(Hand hand, std::string_view control);
    void push_stick(Hand hand, const Vec2& position);
    void raise(ScriptEvent event) { simulator().raise(event); }
    /// For everything else, such as haptics and missed frames. Throws `out_of_order` in a replay.
    Simulator& simulator() const;

    /// All the views side by side, as the scene and the rig are now. Steps once if no frame has
    /// run.
    Image picture();
    /// The left eye is 0.
    Image eye(std::uint32_t view);

private:
    bool try_step();

    std::vector<std::function<void(const Frame&)>> updates_;
    const Frame* frame_ = nullptr;
};

}  // namespace vergence::testing
