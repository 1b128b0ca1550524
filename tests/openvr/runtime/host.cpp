#include "openvr/runtime/host.hpp"

#include <algorithm>
#include <cstring>

#include <vergence/core/platform.hpp>

#include "openvr/runtime/valve_math.hpp"

namespace vergence::test::steam {

Host::Host(const RuntimeSettings& chosen)
    : settings(chosen),
      quirks(platform::environment_variable("VERGENCE_TEST_QUIRKS").value_or("")),
      model(load_headset(chosen.headset),
            chosen.script.empty() ? Script() : load_script(chosen.script)) {
    advance();
}

Host& host(bool may_restart) {
    static std::optional<Host> only;
    if (!only || (may_restart && only->settings != RuntimeSettings::from_environment())) {
        only.emplace(RuntimeSettings::from_environment());
    }
    return *only;
}

void Host::advance() {
    const Frame before = standing;
    const auto play_area = model.play_area();
    model.advance();
    model.read(standing);
    if (!current) return;
    if (standing.views != before.views) send(EVREventType_VREvent_IpdChanged);
    if (standing.has(EventType::mask_changed)) send(EVREventType_VREvent_LensDistortionChanged);
    if (standing.has(EventType::recentered)) {
        send(EVREventType_VREvent_SeatedZeroPoseReset);
        send(EVREventType_VREvent_StandingZeroPoseReset);
    }
    if (model.play_area() != play_area) send(EVREventType_VREvent_ChaperoneDataHasChanged);
    if (standing.trackers.size() != before.trackers.size())
        send(EVREventType_VREvent_TrackedDeviceActivated, first_tracker);
    if (standing.profiles != before.profiles)
        send(EVREventType_VREvent_TrackedDeviceRoleChanged, right_device);
    if (has_quirk("repeated_events"))
        send(EVREventType_VREvent_TrackedDeviceActivated, right_device);
    if (standing.has(EventType::quit)) {
        send(EVREventType_VREvent_Quit);
        report.has_ended = current->was_told_to_quit = true;
    }
}

void Host::send(EVREventType type, TrackedDeviceIndex_t device) {
    current->events.push_back({static_cast<std::uint32_t>(type), device});
}

bool Host::require(bool holds, const std::string& rule) {
    if (!holds && std::ranges::count(report.broken_rules, rule) == 0) {
        report.broken_rules.push_back(rule);
        Log().error("OpenVR rule broken: " + rule);
    }
    return holds;
}

Client& Host::client() {
    if (!require(current.has_value(), "interfaces die at shutdown")) std::abort();
    return *current;
}

std::string Host::controller_type(Hand hand) const {
    const std::string& profile = standing.profiles[hand];
    if (profile.ends_with("touch_controller")) return "oculus_touch";
    if (profile.ends_with("index_controller")) return "knuckles";
    if (profile.ends_with("vive_controller")) return "vive_controller";
    return profile.ends_with("motion_controller") ? "holographic_controller" : "unheard_of";
}

Tracked<Model> Host::controller(Hand hand) const {
    const Tracked<Grip>& grip = standing.hands[hand].grip;
    const Pose<Model, Grip> origin{{0, 0.1F, 0.02F}, rotation_x(degrees(-20))};
    return {origin * grip, grip.velocity, grip.angular_velocity, grip.tracking};
}

TrackedDevicePose_t Host::device_pose(TrackedDeviceIndex_t device) const {
    if (device == 0) return valve_pose(standing.head);
    if (const auto hand = hand_of(device))
        return controller(*hand).is_valid() ? valve_pose(controller(*hand)) : TrackedDevicePose_t{};
    const std::size_t tracker = device - first_tracker;
    return tracker < standing.trackers.size() ? valve_pose(standing.trackers[tracker].pose)
                                              : TrackedDevicePose_t{};
}

std::optional<Hand> hand_of(TrackedDeviceIndex_t device) {
    if (device != left_device && device != right_device) return std::nullopt;
    return device == left_device ? Hand::left : Hand::right;
}

std::uint32_t give_text(std::string_view text, char* buffer, std::uint32_t capacity) {
    if (capacity > text.size()) *std::ranges::copy(text, buffer).out = '\0';
    return static_cast<std::uint32_t>(text.size() + 1);
}

}  // namespace vergence::test::steam
