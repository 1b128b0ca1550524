// What all runtimes have in common. Derive from this to add one.
#pragma once

#include <vergence/xr/runtime.hpp>

namespace vergence {

/// Turns a backend's plain readings into frames, and checks the caller, so that an application
/// cannot tell backends apart.
class Backend : public Runtime {
public:
    const RuntimeInfo& info() const final { return info_; }
    const Actions& actions() const final { return options_.actions; }
    const RuntimeOptions& options() const { return options_; }

    const Frame& wait_frame() final;
    const ViewTargets* acquire_targets(TargetLayout layout, PixelSize view_size) final;
    void locate_late(Tracked<Head>& head, PerHand<HandState>& hands) final;
    void submit(const Submission& submission) final;
    void set_active(ActionSet set, bool active) final;
    void vibrate(Hand hand, const Vibration& vibration) final;

protected:
    explicit Backend(RuntimeOptions options);

    /// Ends an unsubmitted turn, waits, and writes what is known into `reading`, which is blank
    /// apart from having room in `actions` and `poses`.
    ///
    /// Give `time` on any clock that runs on while idle; of an action, only `active` and `value`;
    /// and of the events, only `recentered`, `mask_changed` and `quit`. The rest is derived. What
    /// is lost, not finite, or left blank keeps its last value.
    virtual void read_frame(Frame& reading) = 0;
    /// Called at most once a turn, and only if the frame should be rendered.
    virtual const ViewTargets* acquire(const TargetShape& shape) = 0;
    /// `head` and `hands` are blank. What is left so keeps the frame's value.
    virtual void read_late(Tracked<Head>& head, PerHand<HandState>& hands) = 0;
    /// Called only after `acquire` gave targets, with a checked submission.
    virtual void present(const Submission& submission) = 0;
    /// Called only with focus, and with checked numbers. An amplitude of 0 means stop.
    virtual void pulse(Hand hand, const Vibration& vibration) = 0;

    RuntimeInfo& mutable_info() { return info_; }
    const Frame& frame() const { return frame_; }
    /// By the index of the set.
    const std::vector<bool>& active_sets() const { return active_sets_; }

private:
    enum class Turn : std::uint8_t { over, waited, acquired, lost };

    RuntimeOptions options_;
    RuntimeInfo info_;
    std::vector<bool> active_sets_;
    std::vector<bool> next_active_sets_;
    Frame frame_;
    Frame reading_;
    Turn turn_ = Turn::over;
    std::optional<Duration> first_time_;
    bool has_started_ = false;
    bool has_had_focus_ = false;
    PerHand<bool> has_controller_;
};

}  // namespace vergence
