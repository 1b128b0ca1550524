// The headset's views and masks.
#pragma once

#include <vergence/xr/info.hpp>

#include "xr/openvr/api.hpp"

namespace vergence::openvr {

PerView<View> read_views(const Api& api);
VisibilityMasks read_masks(const Api& api, const PerView<View>& views);

}  // namespace vergence::openvr
