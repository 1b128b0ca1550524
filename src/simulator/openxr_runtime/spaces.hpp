#pragma once

#include "simulator/openxr_runtime/host.hpp"

namespace vergence::openxr_runtime {

/// Where a space stands in the room, and how it is moving.
Tracked<Model> locate_in_room(Host& host, XrSpace handle, XrTime time);

/// All four of the valid and tracked bits, which have the same values for spaces and for views.
inline constexpr XrSpaceLocationFlags fully_tracked = 0xF;

}  // namespace vergence::openxr_runtime
