#include "xr/openvr/session.hpp"

#include <utility>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"
#include "xr/derive.hpp"
#include "xr/openvr/display.hpp"
#include "xr/shared_device.hpp"

namespace vergence::openvr {
namespace {

void check_connected(EVRCompositorError error) {
    if (error != EVRCompositorError_VRCompositorError_RequestFailed) return;
    fail(ErrorCode::no_runtime, "the OpenVR runtime was lost ({})", error_name(error));
}

}  // namespace

Session::Session(GraphicsBinding& binding, const RuntimeOptions& options, RuntimeInfo& info)
    : log_(options.log),
      info_(info),
      input_(api_, options),
      origin_(api_, options.reference_space, info) {
    if (!api_.system->IsTrackedDeviceConnected(headset_index)) {
        fail(ErrorCode::no_headset,
             "OpenVR's headset is disconnected; plug it in and switch it on");
    }
    info.runtime = fmt::format("OpenVR {}", api_.system->GetRuntimeVersion());
    info.headset =
        api_.text_property(headset_index, ETrackedDeviceProperty_Prop_ModelNumber_String);
    if (info.headset.empty()) info.headset = "a headset with no name";
    info.capabilities = {.depth = options.depth,
                         .visibility_mask = true,
                         .hand_joints = true,
                         .trackers = true,
                         .controller_models = true};
    auto* opengl = dynamic_cast<OpenGlBinding*>(&binding);
    compositor_ = opengl != nullptr ? opengl_compositor(*opengl, log_)
                                    : vulkan_compositor(api_, as_vulkan(binding), log_);
    read_display();
    read_audio_output();
    devices_ = find_devices(api_);
    last_frame_ = platform::steady_time();
}

Session::~Session() {
    compositor_->finish_work();
}

void Session::read_display() {
    PixelSize& size = info_.recommended_view_size;
    api_.system->GetRecommendedRenderTargetSize(&size.width, &size.height);
    ETrackedPropertyError error{};
    const float hertz = api_.system->GetFloatTrackedDeviceProperty(
        headset_index, ETrackedDeviceProperty_Prop_DisplayFrequency_Float, &error);
    info_.refresh_rate = hertz > 0 ? hertz : 90;
    info_.refresh_rates = {info_.refresh_rate};
    views_ = read_views(api_);
    info_.masks = read_masks(api_, views_);
}

void Session::read_audio_output() {
    info_.audio_output = api_.text_property(
        headset_index, ETrackedDeviceProperty_Prop_Audio_DefaultPlaybackDeviceId_String);
}

bool Session::read_frame(const std::vector<bool>& active_sets, Frame& reading) {
    hands_ = {};
    reading.state = SessionState::paused;
    const EVRCompositorError error =
        api_.compositor->WaitGetPoses(poses_.data(), max_devices, nullptr, 0);
    poll_events(reading);
    // A runtime that is shutting down fails calls, but it has said that the application should
    // quit.
    if (reading.has(EventType::quit) && error != EVRCompositorError_VRCompositorError_None)
        return false;
    check_connected(error);
    if (!api_.system->IsTrackedDeviceConnected(headset_index))
        fail(ErrorCode::no_headset, "OpenVR has lost the headset");
    const bool is_asleep = api_.system->GetTrackedDeviceActivityLevel(headset_index) ==
                           EDeviceActivityLevel_k_EDeviceActivityLevel_Standby;
    if (error != EVRCompositorError_VRCompositorError_None || is_asleep) return false;

    read_time(reading);
    reading.state = SessionState::visible;
    reading.should_render = true;
    reading.head = relabel<Head>(device_pose(poses_, headset_index));
    // Not every runtime announces a change of these.
    if (const auto views = read_views(api_); is_usable(views) && views != views_)
        refresh_display(reading);
    reading.views = views_;
    input_.sync(active_sets);
    if (!api_.system->IsInputAvailable() || api_.system->ShouldApplicationPause()) return true;

    reading.state = SessionState::focused;
    input_.read(active_sets, devices_, origin_, reading);
    hands_ = reading.hands;
    for (const TrackerDevice& tracker : devices_.trackers)
        reading.trackers.push_back({tracker.role, device_pose(poses_, tracker.index)});
    return true;
}

void Session::poll_events(Frame& reading) {
    bool have_devices_changed = false;
    for (VREvent_t event{}; api_.system->PollNextEvent(&event, sizeof event);) {
        switch (event.eventType) {
            case EVREventType_VREvent_Quit:
                api_.system->AcknowledgeQuit_Exiting();
                reading.events.push_back({EventType::quit});
                break;
            case EVREventType_VREvent_TrackedDeviceActivated:
            case EVREventType_VREvent_TrackedDeviceDeactivated:
            case EVREventType_VREvent_TrackedDeviceUpdated:
            case EVREventType_VREvent_TrackedDeviceRoleChanged:
            case EVREventType_VREvent_TrackersSectionSettingChanged:
                have_devices_changed = true;
                break;
            case EVREventType_VREvent_PropertyChanged:
                have_devices_changed =
                    have_devices_changed ||
                    event.data.property.prop == ETrackedDeviceProperty_Prop_ControllerType_String ||
                    event.data.property.prop == ETrackedDeviceProperty_Prop_RenderModelName_String;
                if (event.data.property.prop == ETrackedDeviceProperty_Prop_DisplayFrequency_Float)
                    refresh_display(reading);
                break;
            case EVREventType_VREvent_IpdChanged:
            case EVREventType_VREvent_LensDistortionChanged:
                refresh_display(reading);
                break;
            case EVREventType_VREvent_AudioSettingsHaveChanged:
                read_audio_output();
                break;
            case EVREventType_VREvent_Input_ActionManifestLoadFailed:
                log_.warning(
                    "SteamVR could not load the actions (VREvent_Input_ActionManifestLoadFailed); "
                    "its log says why");
                break;
            case EVREventType_VREvent_Input_BindingLoadFailed:
                log_.warning(
                    "SteamVR could not load a controller's bindings "
                    "(VREvent_Input_BindingLoadFailed); its log says why");
                break;
            default:
                origin_.on_event(event.eventType, reading);
        }
    }
    if (have_devices_changed || !are_current(devices_, api_)) devices_ = find_devices(api_);
}

void Session::refresh_display(Frame& reading) {
    const VisibilityMasks before = std::move(info_.masks);
    read_display();
    if (info_.masks != before && !reading.has(EventType::mask_changed))
        reading.events.push_back({EventType::mask_changed});
}

// OpenVR has no display time, but SteamVR numbers its refreshes. A runtime with no such count, such
// as OpenComposite, says so here, and must not be asked for it.
void Session::read_time(Frame& reading) {
    reading.period = seconds(1.0 / info_.refresh_rate);
    float since_refresh = 0;
    std::uint64_t count = 0;
    std::uint32_t refresh = 0, later_refresh = 0;
    const bool is_counted = api_.system->GetTimeSinceLastVsync(&since_refresh, &count) &&
                            api_.compositor->GetLastPosePredictionIDs(&refresh, &later_refresh) ==
                                EVRCompositorError_VRCompositorError_None;
    const Duration now = platform::steady_time();
    const Duration elapsed = now - std::exchange(last_frame_, now);
    time_ += is_counted && refresh_ && refresh >= *refresh_ ? reading.period * (refresh - *refresh_)
                                                            : elapsed;
    refresh_ = is_counted ? std::optional(refresh) : std::nullopt;
    reading.time = time_;
}

Tracked<Model> Session::device_pose(const DevicePoses& poses, TrackedDeviceIndex_t device) const {
    return device < max_devices ? origin_.in_stage<Model>(to_tracked(poses[device]))
                                : Tracked<Model>{};
}

void Session::read_late(Tracked<Head>& head, PerHand<HandState>& hands) {
    DevicePoses late{};
    if (!refresh_ || api_.compositor->GetPosesForFrame(*refresh_, late.data(), max_devices) !=
                         EVRCompositorError_VRCompositorError_None)
        return;
    head = relabel<Head>(device_pose(late, headset_index));
    // Only devices are predicted again, so a hand's poses move as its controller has.
    for (const Hand hand : both_hands) {
        const Tracked<Model> before = device_pose(poses_, devices_.controllers[hand].index);
        const Tracked<Model> after = device_pose(late, devices_.controllers[hand].index);
        if (!before.is_valid() || !after.is_valid()) continue;
        const Pose<Stage, Stage> change = inverse(before) * after;
        hands[hand] = {moved(hands_[hand].grip, change), moved(hands_[hand].aim, change)};
    }
}

void Session::present(const Submission& submission) {
    const EVRCompositorError error =
        compositor_->submit(api_, submission, submission.head * origin_.stage_to_standing());
    check_connected(error);
    if (error == EVRCompositorError_VRCompositorError_None ||
        error == EVRCompositorError_VRCompositorError_DoNotHaveFocus)
        return;
    if (std::exchange(last_refusal_, error) != error)
        log_.warning(fmt::format("OpenVR dropped a frame ({})", error_name(error)));
}

const ControllerModel* Session::controller_model(Hand hand) {
    const Controller& controller = devices_.controllers[hand];
    const Tracked<Model> device = device_pose(poses_, controller.index);
    if (controller.model_name.empty() || !device.is_valid() || !hands_[hand].grip.is_valid())
        return nullptr;
    ControllerModel* model =
        models_[hand]
            .try_emplace(controller.model_name, api_, controller.model_name, log_)
            .first->second.posed(input_.source(hand));
    if (model != nullptr) model->model_to_grip = device * inverse(hands_[hand].grip);
    return model;
}

}  // namespace vergence::openvr
