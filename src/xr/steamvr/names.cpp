#include "xr/steamvr/names.hpp"

#include <fmt/core.h>

#include "xr/default_actions.hpp"

namespace vergence::steamvr {

std::string set_path(std::string_view set) {
    return fmt::format("/actions/{}", set);
}

std::string_view set_of(const Actions& declared, std::uint32_t action) {
    if (action >= actions::grip.index && action <= actions::vibration.index) return own_set_name;
    return declared.sets()[declared.all()[action].set.index].name;
}

std::string action_path(const Actions& declared, std::uint32_t action) {
    const DeclaredAction& one = declared.all()[action];
    return fmt::format("{}/{}/{}", set_path(set_of(declared, action)),
                       one.type == ActionType::haptic ? "out" : "in", one.name);
}

std::string older_pose_path(std::uint32_t action) {
    return fmt::format("{}/in/older_pose_{}", set_path(own_set_name), action);
}

std::string skeleton_path(Hand hand) {
    return fmt::format("{}/in/{}_skeleton", set_path(own_set_name), name_of(hand));
}

std::string_view source_name(const ControllerProfile& profile, std::string_view identifier) {
    if (identifier == "squeeze") return "grip";
    if (identifier == "shoulder") return "bumper";
    if (identifier == "thumbstick" && profile.steamvr_type != "knuckles") return "joystick";
    if (identifier == "menu") return profile.path == touch_profile ? "system" : "application_menu";
    return identifier;
}

std::string_view identifier_of(const ControllerProfile& profile, std::string_view source) {
    if (source == "joystick") return "thumbstick";
    if (source == "application_menu") return "menu";
    for (const std::string_view identifier : {"squeeze", "shoulder", "menu"}) {
        if (source_name(profile, identifier) == source) return identifier;
    }
    return source;
}

const ControllerProfile* profile_of(std::string_view controller_type) {
    for (const ControllerProfile& profile : controller_profiles()) {
        if (!controller_type.empty() && profile.steamvr_type == controller_type) return &profile;
    }
    return nullptr;
}

}  // namespace vergence::steamvr
