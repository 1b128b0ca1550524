#include "xr/openvr/devices.hpp"

#include "xr/steamvr/names.hpp"

namespace vergence::openvr {
namespace {

TrackedDeviceIndex_t connected_controller(const Api& api, Hand hand) {
    const TrackedDeviceIndex_t index = api.system->GetTrackedDeviceIndexForControllerRole(
        hand == Hand::left ? ETrackedControllerRole_TrackedControllerRole_LeftHand
                           : ETrackedControllerRole_TrackedControllerRole_RightHand);
    return index < max_devices && api.system->IsTrackedDeviceConnected(index) ? index : max_devices;
}

}  // namespace

bool are_current(const Devices& devices, const Api& api) {
    return devices.controllers.left.index == connected_controller(api, Hand::left) &&
           devices.controllers.right.index == connected_controller(api, Hand::right);
}

Devices find_devices(const Api& api) {
    const auto type_of = [&](TrackedDeviceIndex_t index) {
        return api.text_property(index, ETrackedDeviceProperty_Prop_ControllerType_String);
    };
    Devices devices;
    for (const Hand hand : both_hands) {
        const TrackedDeviceIndex_t index = connected_controller(api, hand);
        if (index == max_devices) continue;
        const std::string type = type_of(index);
        const ControllerProfile* known = steamvr::profile_of(type);
        devices.controllers[hand] = {
            index,
            known != nullptr ? std::string(known->path) : "/interaction_profiles/steamvr/" + type,
            api.text_property(index, ETrackedDeviceProperty_Prop_RenderModelName_String)};
    }
    for (TrackedDeviceIndex_t index = 0; index < max_devices; ++index) {
        if (api.system->GetTrackedDeviceClass(index) !=
            ETrackedDeviceClass_TrackedDeviceClass_GenericTracker)
            continue;
        // SteamVR shows the role that the user gave a tracker in its type: "vive_tracker_waist".
        const std::string type = type_of(index);
        for (const char* role : tracker_roles) {
            if (type.ends_with(role == std::string_view("handheld_object") ? "handed" : role)) {
                devices.trackers.push_back({index, role});
            }
        }
    }
    return devices;
}

}  // namespace vergence::openvr
