#pragma once

#include <vergence/xr/actions.hpp>
#include <vergence/xr/frame.hpp>

namespace vergence {

/// Gives each bare hand in `reading` its poses, its actions and its profile. `frame` has this
/// turn's times, and all else from the turn before.
void read_hand_gestures(Frame& reading, const Frame& frame, const Actions& declared,
                        const std::vector<bool>& active_sets);

}  // namespace vergence
