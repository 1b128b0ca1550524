// One interface to OpenXR, SteamVR and the simulator.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

#include <vergence/core/view_targets.hpp>
#include <vergence/image/image.hpp>
#include <vergence/xr/frame.hpp>
#include <vergence/xr/info.hpp>

namespace vergence {

/// The host's graphics API. See `interop/`. It must outlive the runtime.
class GraphicsBinding {
public:
    virtual ~GraphicsBinding() = default;

    /// The runtime is about to destroy the images it handed out: finish all work on them.
    virtual void finish_work() = 0;
    /// The runtime has let go of the device, and will ask for a new one if it comes back.
    virtual void close() noexcept = 0;
    /// True, until `close`, if the device has failed. The next `wait_frame` then gives it back and
    /// reports `runtime_lost`, and a later one opens a new device and reports `resumed`.
    virtual bool is_lost() const { return false; }
};

/// A picture that the compositor shows over the views, sampled once and so sharper than a texture
/// in the scene. It needs `Capabilities::quad_layers`, and is left out without.
struct Layer {
    /// sRGB with straight alpha. It is uploaded once: to change the picture, point at another.
    std::shared_ptr<const Image> image{};
    /// Of its middle. X is the picture's right and Z its up, so it is read looking along +Y.
    Pose<Model, Stage> pose{};
    Vec2 size{1, 1};  ///< Metres, along the surface.
    /// Above 0, the sides curve towards the reader on a cylinder, if the runtime has those.
    float radius = 0;
    /// Under the views instead, and seen where their alpha is below 1, so the scene can cover it.
    bool behind = false;
};

struct Vibration {
    std::chrono::duration<double> duration{};  ///< Zero is the shortest pulse there is.
    float frequency = 0;                       ///< In hertz. Zero lets the runtime choose.
    float amplitude = 1;                       ///< From 0 to 1.
    HapticAction action = actions::vibration;
};

/// What was really drawn, which the runtime needs in order to reproject it.
struct Submission {
    Pose<Head, Stage> head{};  ///< Without the rig and the world scale.
    PerView<View> views{};
    /// What the reversed depth's 1 and 0 stand for, in the user's real metres.
    float near_distance = 0.05F;
    float far_distance = infinity<>;
    std::vector<Layer> layers{};  ///< From back to front.
};

/// Knows nothing of scenes. Use it from one thread, the one that also uses the GPU's queue.
///
/// A turn of the loop is `wait_frame`, and if the frame should be rendered, `acquire_targets`,
/// `locate_late` and `submit`. A turn that submits nothing is ended by the next `wait_frame`. What
/// happens to a running headset, losing the runtime included, is an event and never an exception.
/// A call at the wrong point of a turn throws `out_of_order`. If a runtime that is still there
/// refuses a call, `runtime_failure` is thrown, and the next `wait_frame` counts it as lost.
class Runtime {
public:
    virtual ~Runtime() = default;

    /// "openxr", "openvr" or "simulator".
    virtual std::string_view name() const = 0;
    /// Only `wait_frame` changes it.
    virtual const RuntimeInfo& info() const = 0;
    virtual const Actions& actions() const = 0;
    /// The same for every view.
    PixelSize recommended_view_size() const { return info().recommended_view_size; }
    /// One for each view, any of which may be empty. A `mask_changed` event says to read it again.
    std::span<const HiddenArea> hidden_areas() const { return info().masks.hidden; }

    /// Waits until it is time to start a frame, or for a short while if nothing is being shown. The
    /// reference stays valid for the runtime's life, and only the next `wait_frame` changes it.
    virtual const Frame& wait_frame() = 0;
    /// Null if the runtime was lost meanwhile. The size may come out smaller than was asked.
    virtual const ViewTargets* acquire_targets(TargetLayout layout, PixelSize view_size) = 0;
    /// Puts a fresher prediction, for the same display time, into `head` and `hands`.
    virtual void locate_late(Tracked<Head>& head, PerHand<HandState>& hands) = 0;
    /// The drawing must have been submitted to the queue, but need not have finished.
    virtual void submit(const Submission& submission) = 0;
    /// Leaves VR in good order. A later frame has the `quit` event.
    virtual void request_quit() = 0;

    /// Takes effect in the next frame.
    virtual void set_active(ActionSet set, bool active) = 0;
    /// Replaces any vibration under way. It does nothing without focus, or if the action's set is
    /// off. Throws `bad_argument` for a negative or non-finite number.
    virtual void vibrate(Hand hand, const Vibration& vibration) = 0;
    void stop_vibration(Hand hand, HapticAction action = vergence::actions::vibration) {
        vibrate(hand, {.amplitude = 0, .action = action});
    }
    /// False if the headset does not offer that rate. `info` shows when it has changed.
    virtual bool request_refresh_rate(float /*hertz*/) { return false; }
    /// With its parts posed for this frame. Null if there is none, or it is still loading. Valid
    /// until the next `wait_frame`.
    virtual const ControllerModel* controller_model(Hand /*hand*/) { return nullptr; }
};

}  // namespace vergence
