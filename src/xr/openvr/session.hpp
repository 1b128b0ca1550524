// An application's time with OpenVR: its events and its frame loop.
#pragma once

#include "xr/connection.hpp"
#include "xr/openvr/compositor.hpp"
#include "xr/openvr/input.hpp"
#include "xr/openvr/render_model.hpp"

namespace vergence::openvr {

class Session final : public RuntimeConnection {
public:
    Session(GraphicsBinding& binding, const RuntimeOptions& options, RuntimeInfo& info);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() override;

    bool read_frame(const std::vector<bool>& active_sets, Frame& reading) override;
    const ViewTargets& acquire(const TargetShape& shape) override {
        return compositor_->acquire(shape, info_.capabilities.depth);
    }
    void read_late(Tracked<Head>& head, PerHand<HandState>& hands) override;
    void present(const Submission& submission) override;
    void pulse(Hand hand, const Vibration& vibration) override { input_.pulse(hand, vibration); }
    bool request_quit() override { return false; }
    bool request_refresh_rate(float hertz) override {
        return scalar::abs(hertz - info_.refresh_rate) < 0.5F;
    }
    const ControllerModel* controller_model(Hand hand) override;

private:
    using DevicePoses = std::array<TrackedDevicePose_t, max_devices>;

    void poll_events(Frame& reading);
    void read_display();
    void read_audio_output();
    void refresh_display(Frame& reading);
    void read_time(Frame& reading);
    Tracked<Model> device_pose(const DevicePoses& poses, TrackedDeviceIndex_t device) const;

    const Log& log_;
    RuntimeInfo& info_;
    // Before `api_`, since the runtime holds objects on the device until it is shut down.
    std::unique_ptr<Compositor> compositor_;
    Api api_;
    Input input_;
    Origin origin_;
    Devices devices_;
    PerView<View> views_;
    PerHand<std::map<std::string, RenderModel>> models_;

    DevicePoses poses_{};
    PerHand<HandState> hands_;
    /// The one that this frame is for, if the runtime counts.
    std::optional<std::uint32_t> refresh_;
    Duration time_;
    Duration last_frame_;
    EVRCompositorError last_refusal_ = EVRCompositorError_VRCompositorError_None;
};

}  // namespace vergence::openvr
