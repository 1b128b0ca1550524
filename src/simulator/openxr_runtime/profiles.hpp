// The devices that bindings can be suggested for.
#pragma once

#include "simulator/openxr_runtime/objects.hpp"

namespace vergence::openxr_runtime {

inline constexpr std::string_view gaze_profile = "/interaction_profiles/ext/eye_gaze_interaction";
inline constexpr std::string_view tracker_profile = "/interaction_profiles/htc/vive_tracker_htcx";
inline constexpr std::string_view gaze_user = "/user/eyes_ext";
inline constexpr std::string_view tracker_user_prefix = "/user/vive_tracker_htcx/role/";

/// Whether it is a top-level user path, given the instance's extensions.
bool is_user_path(const Instance& instance, std::string_view path);

/// Refuses a profile that does not exist or whose extension is not enabled, and a path that the
/// profile does not have.
void check_binding(const Instance& instance, std::string_view profile, std::string_view path);

}  // namespace vergence::openxr_runtime
