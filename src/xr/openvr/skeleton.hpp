// SteamVR's hand skeleton as the joints of OpenXR.
#pragma once

#include "xr/openvr/api.hpp"

namespace vergence::openvr {

using Bones = std::array<VRBoneTransform_t, 31>;

/// `bones` are in model space, whose origin is at `root`.
HandSkeleton to_skeleton(Hand hand, const Bones& bones, const Pose<Model, Stage>& root);

}  // namespace vergence::openvr
