// Tracked hands that hold no controller.
#pragma once

#include <string_view>

#include <vergence/xr/frame.hpp>

namespace vergence {

inline constexpr std::string_view bare_hand_profile =
    "/interaction_profiles/ext/hand_interaction_ext";

/// A bare hand stands in for a Touch controller: a pinch is its trigger and a fist is its grip. It
/// has grip and aim poses even if the runtime gives only joints.
inline bool is_bare(const Frame& frame, Hand hand) {
    return frame.skeletons[hand] && frame.profiles[hand] == bare_hand_profile;
}

}  // namespace vergence
