// Choosing the views and the blend mode.
#pragma once

#include "xr/openxr/instance.hpp"

namespace vergence::openxr {

struct Display {
    XrViewConfigurationType configuration{};
    XrEnvironmentBlendMode blend_mode{};
    std::uint32_t view_count = 0;
    PixelSize largest_view{};
    XrSystemGraphicsProperties limits{};
};

/// Takes what the options ask for, or else the runtime's first choice, and notes it in `info`.
Display choose_display(const Instance& instance, const RuntimeOptions& options, RuntimeInfo& info);

}  // namespace vergence::openxr
