// The controllers that Vergence knows, and the grammar of input paths.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <vergence/xr/actions.hpp>

namespace vergence {

struct ControllerProfile {
    std::string_view path;
    std::string_view extension;     ///< Empty for a profile of OpenXR 1.0.
    std::string_view steamvr_type;  ///< Empty if SteamVR has no type for it.
    /// The inputs of both hands, of the left only and of the right only, separated by spaces.
    std::string_view both, left, right;

    /// As in OpenXR, a path may leave out its component.
    bool has(std::string_view input_path) const;
};

inline constexpr std::string_view touch_profile = "/interaction_profiles/oculus/touch_controller";

std::span<const ControllerProfile> controller_profiles();
/// Null for one that is not known.
const ControllerProfile* find_profile(std::string_view path);

/// The parts of "/user/hand/left/input/trigger/value", as views into it.
struct InputPath {
    std::string_view user;        ///< "/user/hand/left"
    std::string_view source;      ///< "/user/hand/left/input/trigger"
    std::string_view identifier;  ///< "trigger"
    std::string_view component;   ///< "value", or empty.
    bool is_output = false;

    std::optional<Hand> hand() const;
    bool is_two_dimensional() const;
    bool is_pose() const;
};

/// Nothing if it is not well formed.
std::optional<InputPath> parse_input_path(std::string_view path);

/// "/user/hand/left" or "/user/hand/right".
std::string user_path(Hand hand);

/// Whether an action of this type can use the input.
bool can_bind(ActionType type, const InputPath& path);

}  // namespace vergence
