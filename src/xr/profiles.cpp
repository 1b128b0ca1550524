#include "xr/profiles.hpp"

#include <algorithm>
#include <array>

namespace vergence {
namespace {

constexpr std::string_view left_clicks = "x/click y/click menu/click";
constexpr std::string_view right_clicks = "a/click b/click system/click";
constexpr std::string_view right_touches = "a/click a/touch b/click b/touch";
constexpr std::string_view mixed_reality_inputs =
    "menu/click squeeze/click trigger/value thumbstick/click trackpad/click trackpad/touch";

// Every one also has the grip and aim poses and a haptic output, and each stick or pad its axes.
constexpr std::array known_profiles{
    ControllerProfile{touch_profile, "", "oculus_touch",
                      "squeeze/value trigger/value trigger/touch thumbstick/click thumbstick/touch "
                      "thumbrest/touch",
                      "x/click x/touch y/click y/touch menu/click",
                      "a/click a/touch b/click b/touch system/click"},
    ControllerProfile{
        "/interaction_profiles/valve/index_controller", "", "knuckles",
        "system/click system/touch a/click a/touch b/click b/touch squeeze/value squeeze/force "
        "trigger/click trigger/value trigger/touch thumbstick/click thumbstick/touch "
        "trackpad/force trackpad/touch"},
    ControllerProfile{
        "/interaction_profiles/htc/vive_controller", "", "vive_controller",
        "system/click squeeze/click menu/click trigger/click trigger/value trackpad/click "
        "trackpad/touch"},
    ControllerProfile{"/interaction_profiles/htc/vive_cosmos_controller",
                      "XR_HTC_vive_cosmos_controller_interaction", "vive_cosmos_controller",
                      "shoulder/click squeeze/click trigger/click trigger/value thumbstick/click "
                      "thumbstick/touch",
                      left_clicks, right_clicks},
    ControllerProfile{
        "/interaction_profiles/htc/vive_focus3_controller",
        "XR_HTC_vive_focus3_controller_interaction", "vive_focus3_controller",
        "squeeze/click squeeze/touch squeeze/value trigger/click trigger/touch trigger/value "
        "thumbstick/click thumbstick/touch thumbrest/touch",
        left_clicks, right_clicks},
    ControllerProfile{"/interaction_profiles/microsoft/motion_controller", "",
                      "holographic_controller", mixed_reality_inputs},
    ControllerProfile{"/interaction_profiles/samsung/odyssey_controller",
                      "XR_EXT_samsung_odyssey_controller", "", mixed_reality_inputs},
    ControllerProfile{"/interaction_profiles/hp/mixed_reality_controller",
                      "XR_EXT_hp_mixed_reality_controller", "hpmotioncontroller",
                      "menu/click squeeze/value trigger/value thumbstick/click", "x/click y/click",
                      "a/click b/click"},
    ControllerProfile{
        "/interaction_profiles/bytedance/pico_neo3_controller", "XR_BD_controller_interaction", "",
        "system/click menu/click squeeze/click squeeze/value trigger/click trigger/touch "
        "trigger/value thumbstick/click thumbstick/touch",
        "x/click x/touch y/click y/touch", right_touches},
    ControllerProfile{
        "/interaction_profiles/bytedance/pico4_controller", "XR_BD_controller_interaction",
        "pico_controller",
        "system/click squeeze/click squeeze/value trigger/click trigger/touch trigger/value "
        "thumbstick/click thumbstick/touch",
        "x/click x/touch y/click y/touch menu/click", right_touches},
    ControllerProfile{"/interaction_profiles/khr/simple_controller", "", "",
                      "select/click menu/click"},
};

bool lists_input(std::string_view list, const InputPath& path) {
    const bool is_axis = path.component == "x" || path.component == "y";
    const bool any_component = path.component.empty() || (is_axis && path.is_two_dimensional());
    while (!list.empty()) {
        const std::string_view entry = list.substr(0, list.find(' '));
        const std::size_t slash = entry.find('/');
        if (entry.substr(0, slash) == path.identifier &&
            (any_component || entry.substr(slash + 1) == path.component)) {
            return true;
        }
        list.remove_prefix(std::min(list.size(), entry.size() + 1));
    }
    return false;
}

}  // namespace

bool ControllerProfile::has(std::string_view input_path) const {
    const auto input = parse_input_path(input_path);
    if (!input || !input->hand()) return false;
    if (input->is_output) return input->identifier == "haptic" && input->component.empty();
    return lists_input("grip/pose aim/pose", *input) || lists_input(both, *input) ||
           lists_input(input->hand() == Hand::left ? left : right, *input);
}

std::span<const ControllerProfile> controller_profiles() {
    return known_profiles;
}

const ControllerProfile* find_profile(std::string_view path) {
    const auto found = std::ranges::find(known_profiles, path, &ControllerProfile::path);
    return found == known_profiles.end() ? nullptr : &*found;
}

std::optional<Hand> InputPath::hand() const {
    if (user == "/user/hand/left") return Hand::left;
    if (user == "/user/hand/right") return Hand::right;
    return std::nullopt;
}

bool InputPath::is_two_dimensional() const {
    return identifier.starts_with("thumbstick") || identifier.starts_with("trackpad") ||
           identifier.starts_with("joystick");
}

bool InputPath::is_pose() const {
    return component == "pose" ||
           (component.empty() && (identifier == "grip" || identifier == "aim"));
}

std::optional<InputPath> parse_input_path(std::string_view path) {
    constexpr std::size_t longest = 255;
    if (!path.starts_with("/user/") || path.size() > longest || path.ends_with('/') ||
        path.find("//") != path.npos ||
        path.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./") != path.npos) {
        return std::nullopt;
    }
    const std::size_t kind = std::min(path.find("/input/"), path.find("/output/"));
    if (kind == path.npos) return std::nullopt;
    const std::size_t start = path.find('/', kind + 1) + 1;
    const std::size_t end = std::min(path.find('/', start), path.size());
    const std::string_view component = path.substr(std::min(end + 1, path.size()));
    if (component.find('/') != component.npos) return std::nullopt;
    return InputPath{path.substr(0, kind), path.substr(0, end), path.substr(start, end - start),
                     component, path[kind + 1] == 'o'};
}

std::string user_path(Hand hand) {
    return std::string("/user/hand/") + name_of(hand);
}

bool can_bind(ActionType type, const InputPath& path) {
    if (path.is_output) return type == ActionType::haptic;
    if (path.is_pose()) return type == ActionType::pose;
    if (path.is_two_dimensional() && path.component.empty()) {
        return type == ActionType::axis2d || type == ActionType::button;
    }
    return type == ActionType::button || type == ActionType::value;
}

}  // namespace vergence
