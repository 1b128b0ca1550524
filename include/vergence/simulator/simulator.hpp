// A runtime with no hardware: real headset geometry, scripted faults and a clock of its own.
#pragma once

#include <vergence/simulator/headset.hpp>
#include <vergence/simulator/script.hpp>
#include <vergence/xr/backend.hpp>

namespace vergence {

class VulkanBinding;
struct DesktopInput;

struct SimulatorOptions {
    Headset headset = load_headset();
    Script script{};
    /// Where the head is unless the script or a call moves it. Hands hang below it until moved.
    Pose<Head, Stage> head{{0, 0, 1.6F}};
    /// Read in each `wait_frame`, unless there is a script. It must outlive the simulator.
    const DesktopInput* desktop = nullptr;
    /// Waits for each refresh in real time. Without a script, a slow frame then misses refreshes.
    /// Otherwise the clock steps one refresh each turn and nothing ever waits.
    bool paced = false;
    /// Hands out depth images too, as a compositor that reprojects would.
    bool depth = false;
};

struct HapticPulse {
    Duration time{};  ///< Of the frame that asked for it.
    Hand hand{};
    Duration duration{};
    float frequency = 0;
    float amplitude = 0;  ///< Zero for a stop.

    friend bool operator==(const HapticPulse&, const HapticPulse&) = default;
};

/// The keys, mouse and gamepad that drive the simulator, as lines for a terminal.
std::string_view desktop_controls_help();

/// `Frame::time` is the script's clock.
class Simulator final : public Backend {
public:
    /// With no `graphics`, frames say to render as usual but `acquire_targets` gives null. Throws
    /// `bad_argument` for a headset or script that cannot be simulated.
    explicit Simulator(SimulatorOptions simulator = {}, RuntimeOptions options = {},
                       VulkanBinding* graphics = nullptr);
    ~Simulator() override;

    /// Does in the next frame what a script's step would, whatever `step.at` says. A pose stays
    /// until it is moved again. Throws `bad_argument`, and then changes nothing.
    void apply(const ScriptStep& step);
    void move_head(const Pose<Head, Stage>& pose) { apply({.head = pose}); }
    void move_hand(Hand hand, const Pose<Grip, Stage>& pose);
    /// `set_input("/user/hand/left/input/thumbstick", {0, 1})`. A button or trigger uses only `x`.
    void set_input(std::string path, Vec2 value) { apply({.input = {{std::move(path), value}}}); }
    void raise(ScriptEvent event) { apply({.events = {event}}); }
    /// From the next frame, which has a `mask_changed` event. The clock and the user carry on.
    /// Throws `bad_argument`, and then changes nothing.
    void set_headset(Headset headset);

    /// True once a frame has shown the script's last step. Never without a script.
    bool is_finished() const;
    /// With the eye distance and hidden areas as they are now.
    const Headset& headset() const;
    /// Oldest first. At least the latest 10,000 are kept.
    std::span<const HapticPulse> haptics() const;
    const std::optional<Submission>& last_submission() const;

    std::string_view name() const override { return "simulator"; }
    void request_quit() override { raise(ScriptEvent::quit); }
    bool request_refresh_rate(float hertz) override { return hertz == info().refresh_rate; }
    const ControllerModel* controller_model(Hand hand) override;

private:
    void read_frame(Frame& reading) override;
    const ViewTargets* acquire(const TargetShape& shape) override;
    void read_late(Tracked<Head>& /*head*/, PerHand<HandState>& /*hands*/) override {}
    void present(const Submission& submission) override;
    void pulse(Hand hand, const Vibration& vibration) override;
    void describe_headset();
    void describe();

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
