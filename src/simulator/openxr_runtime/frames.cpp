// The frame loop.
#include "simulator/openxr_runtime/compositor.hpp"
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

XrResult wait_frame(Host& host, XrSession handle, const XrFrameWaitInfo* info,
                    XrFrameState* state) {
    check_if_given(info);
    checked(state);
    host.session(handle).require_running();
    // Other threads run during these two, so the session is looked up afresh after each.
    require(host.wait_until([&] { return !host.session(handle).is_waited; }),
            XR_ERROR_CALL_ORDER_INVALID,
            "the previous frame was never begun, so a real runtime would block for ever; call "
            "xrBeginFrame even when shouldRender is false");
    host.session(handle).is_waited = true;
    host.pace();
    host.start_turn();
    Session& session = host.session(handle);
    session.require_running();
    state->predictedDisplayTime = host.now();
    state->predictedDisplayPeriod = std::llround(host.model.room().period.seconds() * 1e9);
    state->shouldRender = session.is_shown();
    host.end_turn();
    return XR_SUCCESS;
}

XrResult begin_frame(Host& host, XrSession handle, const XrFrameBeginInfo* info) {
    check_if_given(info);
    Session& session = host.session(handle);
    session.require_running();
    require(std::exchange(session.is_waited, false), XR_ERROR_CALL_ORDER_INVALID,
            "call xrWaitFrame once before each xrBeginFrame");
    host.notify();
    return std::exchange(session.is_begun, true) ? XR_FRAME_DISCARDED : XR_SUCCESS;
}

void show(Host& host, Session& session, const XrFrameEndInfo& frame, const Layers& layers) {
    const RuntimeSettings& settings = host.settings;
    const bool is_last = ++host.report.frames == settings.frames;
    host.report.layers = frame.layerCount;
    if (is_last && layers.depth && !settings.report.empty()) {
        host.report.middle_depth = read_middle_depth(*session.device, layers);
    }
    // A script, or the program, may end the run at any frame.
    const bool may_be_last = is_last || settings.frames == 0 || !settings.script.empty();
    const bool takes_picture = may_be_last && !settings.screenshot.empty();
    if (!takes_picture && !host.window) return;

    if (!session.compositor) {
        session.compositor = std::make_shared<Compositor>(*session.device, host.window.get());
    }
    const ViewTargets& views = session.compositor->compose(
        layers, host.moment_at(frame.displayTime).room, host.view_count(session.view_configuration),
        frame.environmentBlendMode == XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND);
    if (takes_picture) host.unsaved_picture = gpu::read_color(*session.device, views);
}

XrResult end_frame(Host& host, XrSession handle, const XrFrameEndInfo* info) {
    Session& session = host.session(handle);
    session.require_running();
    require(session.is_begun, XR_ERROR_CALL_ORDER_INVALID, "call xrBeginFrame before xrEndFrame");
    host.crash_if_due();
    require(checked(info).displayTime > 0, XR_ERROR_TIME_INVALID,
            "give the predictedDisplayTime of xrWaitFrame");
    require(std::ranges::count(host.blend_modes(), info->environmentBlendMode) != 0,
            XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED,
            "take a blend mode from xrEnumerateEnvironmentBlendModes");
    const Layers layers = read_layers(host, *info);
    session.is_begun = false;
    // In a pipelined loop the next turn has started by now, so the frame's own moment decides.
    const bool is_complete = host.settings.frames > 0 && host.report.frames >= host.settings.frames;
    if (info->layerCount > 0 && !is_complete && host.moment_at(info->displayTime).room.is_shown()) {
        show(host, session, *info, layers);
    }
    return XR_SUCCESS;
}

}  // namespace

Functions frame_functions() {
    return {{VERGENCE_FUNCTION(xrWaitFrame, wait_frame)},
            {VERGENCE_FUNCTION(xrBeginFrame, begin_frame)},
            {VERGENCE_FUNCTION(xrEndFrame, end_frame)}};
}

}  // namespace vergence::openxr_runtime
