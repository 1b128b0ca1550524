#pragma once

#include <vergence/simulator/script.hpp>

namespace vergence {

/// An adult's hand held as for a handshake: straight fingers point along the grip's +Y, and the
/// thumb is on top.
HandSkeleton posed_skeleton(Hand hand, const Pose<Grip, Stage>& grip, const FingerCurls& curls);

}  // namespace vergence
