#include "xr/default_actions.hpp"

#include <array>

#include "xr/profiles.hpp"

namespace vergence {
namespace {

struct DefaultAction {
    const char* name;
    const char* title;
    ActionType type;
    std::array<const char*, 3> choices;  // A controller takes the first that it has.
    float threshold = 0;
};

constexpr std::array<const char*, 3> trigger_paths{"input/trigger/value", "input/select/click"};
constexpr std::array<const char*, 3> squeeze_paths{"input/squeeze/value", "input/squeeze/click"};

constexpr std::array default_actions{
    DefaultAction{"select", "Select", ActionType::button, trigger_paths, 0.5F},
    DefaultAction{"grab", "Grab", ActionType::button, squeeze_paths, 0.5F},
    DefaultAction{"trigger", "Trigger", ActionType::value, trigger_paths},
    DefaultAction{"squeeze", "Squeeze", ActionType::value, squeeze_paths},
    DefaultAction{"stick", "Stick", ActionType::axis2d, {"input/thumbstick", "input/trackpad"}},
    DefaultAction{"stick_click",
                  "Stick click",
                  ActionType::button,
                  {"input/thumbstick/click", "input/trackpad/click"}},
    DefaultAction{"primary",
                  "Primary button",
                  ActionType::button,
                  {"input/a/click", "input/x/click", "input/trackpad/click"}},
    DefaultAction{
        "secondary", "Secondary button", ActionType::button, {"input/b/click", "input/y/click"}},
    DefaultAction{"menu", "Menu", ActionType::button, {"input/menu/click", "input/trackpad/force"}},
    DefaultAction{"grip", "Grip pose", ActionType::pose, {"input/grip/pose"}},
    DefaultAction{"aim", "Aim pose", ActionType::pose, {"input/aim/pose"}},
    DefaultAction{"vibration", "Vibration", ActionType::haptic, {"output/haptic"}},
};

std::vector<Binding> default_bindings(const DefaultAction& action) {
    std::vector<Binding> bindings;
    for (const ControllerProfile& profile : controller_profiles()) {
        for (const Hand hand : both_hands) {
            for (const char* choice : action.choices) {
                if (choice == nullptr) break;
                const std::string path = user_path(hand) + "/" + choice;
                if (!profile.has(path)) continue;
                bindings.push_back({path, std::string(profile.path)});
                break;
            }
        }
    }
    return bindings;
}

}  // namespace

void add_default_actions(Actions& declared) {
    const ActionSet set =
        declared.add_set({.name = "default", .localized = {{"en_US", "Default"}}});
    for (const DefaultAction& action : default_actions) {
        declared.add(action.type, {.name = action.name,
                                   .set = set,
                                   .localized = {{"en_US", action.title}},
                                   .threshold = action.threshold,
                                   .bindings = default_bindings(action)});
    }
}

}  // namespace vergence
