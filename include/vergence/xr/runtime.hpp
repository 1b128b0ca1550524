// One interface to OpenXR, SteamVR and the simulator.
#pragma once

#include <span>
#include <string_view>

#include <vergence/core/view_targets.hpp>
#include <vergence/xr/frame.hpp>

namespace vergence {

/// The host's graphics API. See `interop/vulkan.hpp`. It must outlive the runtime.
class GraphicsBinding {
public:
    virtual ~GraphicsBinding() = default;

    /// The runtime is about to destroy the images it handed out: finish all work on them.
    virtual void finish_work() = 0;
    /// The runtime has let go of the device, and will ask for a new one if it comes back.
    virtual void close() noexcept = 0;
};

/// What was really drawn, which the runtime needs in order to reproject it.
struct Submission {
    Pose<Head, Stage> head{};  ///< Without the rig and the world scale.
    PerView<View> views{};
    /// What the reversed depth's 1 and 0 stand for, in the user's real metres.
    float near_distance = 0.05F;
    float far_distance = infinity<>;
};

/// Knows nothing of scenes. Use it from one thread, the one that also uses the GPU's queue.
///
/// A turn of the loop is `wait_frame`, and if the frame should be rendered, `acquire_targets`,
/// `locate_late` and `submit`. A turn that submits nothing is ended by the next `wait_frame`. What
/// happens to a running headset, losing the runtime included, is an event and never an exception.
class Runtime {
public:
    virtual ~Runtime() = default;

    /// "openxr", "openvr" or "simulator".
    virtual std::string_view name() const = 0;
    /// The same for every view.
    virtual PixelSize recommended_view_size() const = 0;
    /// One for each view, any of which may be empty. A `mask_changed` event says to read it again.
    virtual std::span<const HiddenArea> hidden_areas() const = 0;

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
};

}  // namespace vergence
