#pragma once

#include <vergence/simulator/headset.hpp>
#include <vergence/xr/info.hpp>

namespace vergence {

/// The hidden areas, and what they leave when seen from each lens's axis. The visible triangles and
/// the outlines run counter-clockwise. A view with no hidden area has neither.
VisibilityMasks lens_masks(const Headset& headset);

}  // namespace vergence
