#include "xr/openxr/session.hpp"

#include <utility>

#include "core/fail.hpp"

namespace vergence::openxr {
namespace {

Duration from_nanoseconds(std::int64_t count) {
    return seconds(static_cast<double>(count) / 1e9);
}

}  // namespace

Session::Session(Instance instance, const OpenGraphics& open_graphics,
                 const RuntimeOptions& options, RuntimeInfo& info)
    : log_(options.log),
      info_(info),
      instance_(std::move(instance)),
      display_(choose_display(instance_, options, info)),
      graphics_(open_graphics(instance_)),
      handle_(create("making a session", xrCreateSession, xrDestroySession, instance_.get(),
                     XrSessionCreateInfo{.type = XR_TYPE_SESSION_CREATE_INFO,
                                         .next = graphics_->session_binding(),
                                         .systemId = instance_.system()})),
      spaces_(instance_, handle_.get(), options.reference_space, info),
      input_(instance_, handle_.get(), spaces_, options),
      composition_(instance_, handle_.get(), *graphics_, display_, info) {
    info.runtime = instance_.runtime_name();
    info.extensions = instance_.extensions();
    info.masks.hidden.resize(display_.view_count);
    info.masks.visible.resize(display_.view_count);
    info.masks.outlines.resize(display_.view_count);
    for (const std::string& name : options.extensions) {
        if (!instance_.has(name))
            log_.warning(fmt::format("{} does not offer {}", info.runtime, name));
    }

    const Context context{instance_, handle_.get(), display_, spaces_, input_, info, log_};
    for (const auto make : {khr_visibility_mask, ext_hand_tracking, ext_eye_gaze_interaction,
                            htcx_vive_tracker_interaction, fb_display_refresh_rate,
                            ext_render_model, msft_controller_model}) {
        if (auto extension = make(context)) extensions_.push_back(std::move(extension));
    }
    input_.attach();
}

bool Session::read_frame(const std::vector<bool>& active_sets, Frame& reading) {
    end_frame();
    has_input_ = false;
    reading.state = SessionState::paused;
    poll_events(reading);
    if (!is_running_) return false;

    begin_frame();
    // Most of a turn is spent waiting, so that is when most happens.
    poll_events(reading);
    const XrTime time = timing_.predictedDisplayTime;
    reading.time = from_nanoseconds(time);
    reading.period = from_nanoseconds(timing_.predictedDisplayPeriod);
    if (info_.refresh_rates.empty() && reading.period > Duration{}) {
        info_.refresh_rate = static_cast<float>(1 / reading.period.seconds());
    }
    if (!is_in_frame_) return true;
    spaces_.advance_to(time, reading);
    if (state_ != XR_SESSION_STATE_VISIBLE && state_ != XR_SESSION_STATE_FOCUSED) return true;

    reading.should_render = timing_.shouldRender != XR_FALSE;
    reading.head = spaces_.locate_head(time);
    reading.views = spaces_.locate_views(display_, time);
    has_input_ = state_ == XR_SESSION_STATE_FOCUSED && input_.read(active_sets, time, reading);
    reading.state = has_input_ ? SessionState::focused : SessionState::visible;
    if (has_input_) {
        for (const auto& extension : extensions_) extension->read(time, reading);
    }
    return true;
}

void Session::poll_events(Frame& reading) {
    for (;;) {
        XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
        if (check(xrPollEvent(instance_.get(), &event), "reading events") == XR_EVENT_UNAVAILABLE)
            return;
        handle(event, reading);
    }
}

void Session::handle(const XrEventDataBuffer& event, Frame& reading) {
    switch (event.type) {
        case XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING:
            fail(ErrorCode::no_runtime, "the OpenXR runtime is shutting down");
        case XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED:
            return enter(reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state,
                         reading);
        case XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
            return spaces_.expect(
                reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(event));
        default:
            for (const auto& extension : extensions_) extension->on_event(event, reading);
    }
}

void Session::enter(XrSessionState state, Frame& reading) {
    state_ = state;
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info{.type = XR_TYPE_SESSION_BEGIN_INFO,
                                      .primaryViewConfigurationType = display_.configuration};
        check(xrBeginSession(handle_.get(), &info), "beginning the session");
        is_running_ = true;
    } else if (state == XR_SESSION_STATE_STOPPING) {
        end_frame();
        is_running_ = false;
        check(xrEndSession(handle_.get()), "ending the session");
    } else if (state == XR_SESSION_STATE_EXITING) {
        reading.events.push_back({EventType::quit});
    } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
        fail(ErrorCode::no_headset, "the OpenXR runtime has lost the headset");
    }
}

void Session::begin_frame() {
    const XrFrameWaitInfo wait{XR_TYPE_FRAME_WAIT_INFO};
    check(xrWaitFrame(handle_.get(), &wait, &timing_), "waiting for a frame");
    const XrFrameBeginInfo begin{XR_TYPE_FRAME_BEGIN_INFO};
    check(xrBeginFrame(handle_.get(), &begin), "beginning a frame");
    is_in_frame_ = true;
}

void Session::end_frame(std::span<const XrCompositionLayerBaseHeader* const> layers) {
    if (!std::exchange(is_in_frame_, false)) return;
    const XrFrameEndInfo info{.type = XR_TYPE_FRAME_END_INFO,
                              .displayTime = timing_.predictedDisplayTime,
                              .environmentBlendMode = display_.blend_mode,
                              .layerCount = count_of(layers),
                              .layers = layers.data()};
    const XrResult result = xrEndFrame(handle_.get(), &info);
    if (!is_accepted(result, "ending a frame") && std::exchange(last_refusal_, result) != result) {
        log_.warning(fmt::format("the OpenXR runtime dropped a frame ({})", result_name(result)));
    }
}

void Session::read_late(Tracked<Head>& head, PerHand<HandState>& hands) {
    head = spaces_.locate_head(timing_.predictedDisplayTime);
    if (has_input_) input_.locate_hands(timing_.predictedDisplayTime, hands);
}

void Session::present(const Submission& submission) {
    end_frame(composition_.compose(submission, spaces_.stage()));
}

bool Session::request_quit() {
    return is_running_ && is_accepted(xrRequestExitSession(handle_.get()), "asking to leave");
}

bool Session::request_refresh_rate(float hertz) {
    return std::ranges::any_of(
        extensions_, [&](const auto& extension) { return extension->request_refresh_rate(hertz); });
}

const ControllerModel* Session::controller_model(Hand hand) {
    if (!has_input_) return nullptr;
    for (const auto& extension : extensions_) {
        if (const auto* model = extension->controller_model(hand, timing_.predictedDisplayTime))
            return model;
    }
    return nullptr;
}

}  // namespace vergence::openxr
