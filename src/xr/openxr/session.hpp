// An OpenXR session: its states and its frame loop.
#pragma once

#include "xr/connection.hpp"
#include "xr/openxr/composition.hpp"
#include "xr/openxr/extension.hpp"

namespace vergence::openxr {

using OpenGraphics = std::function<std::unique_ptr<Graphics>(const Instance&)>;

class Session final : public RuntimeConnection {
public:
    /// `instance` has found its headset, and `info` is blank.
    Session(Instance instance, const OpenGraphics& open_graphics, const RuntimeOptions& options,
            RuntimeInfo& info);

    bool read_frame(const std::vector<bool>& active_sets, Frame& reading) override;
    const ViewTargets& acquire(const TargetShape& shape) override {
        return composition_.acquire(shape);
    }
    void read_late(Tracked<Head>& head, PerHand<HandState>& hands) override;
    void present(const Submission& submission) override;
    void pulse(Hand hand, const Vibration& vibration) override { input_.pulse(hand, vibration); }
    bool request_quit() override;
    bool request_refresh_rate(float hertz) override;
    const ControllerModel* controller_model(Hand hand) override;

private:
    void poll_events(Frame& reading);
    void handle(const XrEventDataBuffer& event, Frame& reading);
    void enter(XrSessionState state, Frame& reading);
    void begin_frame();
    void end_frame(std::span<const XrCompositionLayerBaseHeader* const> layers = {});

    const Log& log_;
    RuntimeInfo& info_;
    Instance instance_;
    Display display_;
    std::unique_ptr<Graphics> graphics_;
    Owned<XrSession> handle_;
    Spaces spaces_;
    Input input_;
    std::vector<std::unique_ptr<Extension>> extensions_;
    Composition composition_;

    XrSessionState state_ = XR_SESSION_STATE_IDLE;
    bool is_running_ = false;
    bool is_in_frame_ = false;
    bool has_input_ = false;
    XrFrameState timing_{XR_TYPE_FRAME_STATE};
    XrResult last_refusal_ = XR_SUCCESS;
};

}  // namespace vergence::openxr
