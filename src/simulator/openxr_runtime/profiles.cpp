#include "simulator/openxr_runtime/profiles.hpp"

#include "xr/profiles.hpp"

namespace vergence::openxr_runtime {
namespace {

// The rest of OpenXR 1.0's. They are never connected, so their paths are taken on trust.
constexpr std::string_view absent_profiles[] = {"/interaction_profiles/google/daydream_controller",
                                                "/interaction_profiles/htc/vive_pro",
                                                "/interaction_profiles/microsoft/xbox_controller",
                                                "/interaction_profiles/oculus/go_controller"};

// A tracker's pins take the inputs of a Vive controller.
constexpr ControllerProfile tracker_inputs{
    .both =
        "system/click menu/click trigger/click trigger/value squeeze/click trackpad/click "
        "trackpad/touch"};

bool has_binding(std::string_view profile, std::string_view path, const InputPath& input) {
    if (profile == gaze_profile) {
        return input.source == "/user/eyes_ext/input/gaze_ext" &&
               (input.component.empty() || input.component == "pose");
    }
    if (profile == tracker_profile) {
        return input.user.starts_with(tracker_user_prefix) && input.identifier != "aim" &&
               tracker_inputs.has(user_path(Hand::left).append(path.substr(input.user.size())));
    }
    const ControllerProfile* controller = find_profile(profile);
    return controller == nullptr || controller->has(path);
}

}  // namespace

bool is_user_path(const Instance& instance, std::string_view path) {
    if (path == gaze_user) {
        return instance.extensions.contains(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME);
    }
    if (path.starts_with(tracker_user_prefix)) {
        return instance.extensions.contains(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME) &&
               std::ranges::count(tracker_roles, path.substr(tracker_user_prefix.size())) != 0;
    }
    return path == "/user/hand/left" || path == "/user/hand/right" || path == "/user/head" ||
           path == "/user/gamepad" || path == "/user/treadmill";
}

void check_binding(const Instance& instance, std::string_view profile, std::string_view path) {
    const ControllerProfile* controller = find_profile(profile);
    if (controller == nullptr && profile != gaze_profile && profile != tracker_profile &&
        std::ranges::count(absent_profiles, profile) == 0) {
        refuse(XR_ERROR_PATH_UNSUPPORTED, "the simulator does not have the profile {}", profile);
    }
    if (controller != nullptr && !controller->extension.empty() &&
        !instance.extensions.contains(controller->extension)) {
        refuse(XR_ERROR_PATH_UNSUPPORTED, "{} needs the extension {}", profile,
               controller->extension);
    }
    const auto input = parse_input_path(path);
    if (!input || !is_user_path(instance, input->user) || !has_binding(profile, path, *input)) {
        refuse(XR_ERROR_PATH_UNSUPPORTED, "{} has no {} with the extensions that are enabled",
               profile, path);
    }
}

}  // namespace vergence::openxr_runtime
