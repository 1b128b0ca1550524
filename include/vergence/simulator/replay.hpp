// A runtime that gives the frames of a recording again, bit for bit.
#pragma once

#include <vergence/xr/runtime.hpp>

namespace vergence {

class VulkanBinding;

struct ReplayOptions {
    std::string path{};
    /// Keeps to the recording's own times. Otherwise nothing ever waits.
    bool paced = false;
};

/// The headset is the recorded one. Actions are matched by set and name, and one that was not
/// recorded stays inactive. After the last frame come unrendered ones with the `quit` event.
class Replay final : public Runtime {
public:
    /// Checks the whole file first, as `RecordingReader` says. With no `graphics`,
    /// `acquire_targets` gives null.
    explicit Replay(const ReplayOptions& replay, RuntimeOptions options = {},
                    VulkanBinding* graphics = nullptr);
    ~Replay() override;

    /// True once the last frame has been given.
    bool is_finished() const;
    /// What was given to `record`.
    const std::string& note() const;

    std::string_view name() const override { return "simulator"; }
    const RuntimeInfo& info() const override;
    const Actions& actions() const override;
    const Frame& wait_frame() override;
    const ViewTargets* acquire_targets(TargetLayout layout, PixelSize view_size) override;
    void locate_late(Tracked<Head>& head, PerHand<HandState>& hands) override;
    const ControllerModel* controller_model(Hand hand) override;
    void request_quit() override;

    // What these led to is already in the frames.
    void submit(const Submission& /*submission*/) override {}
    void set_active(ActionSet /*set*/, bool /*active*/) override {}
    void vibrate(Hand /*hand*/, const Vibration& /*vibration*/) override {}

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
