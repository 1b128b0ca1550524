// Optional parts of a session, each in the file that is named after its extension.
#pragma once

#include "xr/openxr/input.hpp"

namespace vergence::openxr {

/// All of it outlives the extensions. The actions are not yet attached when they are made.
struct Context {
    const Instance& instance;
    XrSession session;
    const Display& display;
    const Spaces& spaces;
    Input& input;
    RuntimeInfo& info;
    const Log& log;
};

class Extension {
public:
    virtual ~Extension() = default;

    virtual void on_event(const XrEventDataBuffer& /*event*/, Frame& /*reading*/) {}
    /// Called with focus, after the actions have been read.
    virtual void read(XrTime /*time*/, Frame& /*reading*/) {}
    virtual bool request_refresh_rate(float /*hertz*/) { return false; }
    virtual const ControllerModel* controller_model(Hand /*hand*/, XrTime /*time*/) {
        return nullptr;
    }
};

/// Each gives null if the runtime or the headset lacks it.
std::unique_ptr<Extension> khr_visibility_mask(const Context& context);
std::unique_ptr<Extension> ext_hand_tracking(const Context& context);
std::unique_ptr<Extension> ext_eye_gaze_interaction(const Context& context);
std::unique_ptr<Extension> htcx_vive_tracker_interaction(const Context& context);
std::unique_ptr<Extension> fb_display_refresh_rate(const Context& context);
std::unique_ptr<Extension> ext_render_model(const Context& context);
std::unique_ptr<Extension> msft_controller_model(const Context& context);

}  // namespace vergence::openxr
