#pragma once

#include <vergence/xr/actions.hpp>

namespace vergence {

inline constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
inline constexpr std::size_t max_set_name = 31;
inline constexpr std::size_t max_action_name = 48;

/// The set, always active, in which a backend keeps what tracks the hands.
inline constexpr std::string_view own_set_name = "vergence";

/// Declares what `vergence::actions` names, in that order.
void add_default_actions(Actions& declared);

}  // namespace vergence
