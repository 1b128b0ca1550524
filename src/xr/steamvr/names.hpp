// How SteamVR's action manifests and binding files spell our actions and inputs.
#pragma once

#include "xr/profiles.hpp"

namespace vergence::steamvr {

inline constexpr const char* manifest_file = "actions.json";

/// By `ActionType`.
inline constexpr std::array<std::string_view, 5> type_names{"boolean", "vector1", "vector2", "pose",
                                                            "vibration"};

std::string set_path(std::string_view set);
/// The three default actions that are never switched off are in our own set.
std::string_view set_of(const Actions& declared, std::uint32_t action);
std::string action_path(const Actions& declared, std::uint32_t action);
/// A twin of a pose action, for a runtime or controller that lacks the poses of OpenXR.
std::string older_pose_path(std::uint32_t action);
std::string skeleton_path(Hand hand);

/// SteamVR's name for what OpenXR calls `identifier` on this controller, and the reverse.
std::string_view source_name(const ControllerProfile& profile, std::string_view identifier);
std::string_view identifier_of(const ControllerProfile& profile, std::string_view source);

/// Null for a controller type that is not known.
const ControllerProfile* profile_of(std::string_view controller_type);

}  // namespace vergence::steamvr
