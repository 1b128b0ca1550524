// Headsets through OpenXR.
#pragma once

#include <memory>

#include <vergence/xr/runtime.hpp>

namespace vergence {

/// Connects to the system's active OpenXR runtime. `graphics` must be a `VulkanBinding` or an
/// `OpenGlBinding`.
///
/// Throws `no_runtime` or `no_headset`, with advice, unless `options.wait` is set. The loader's own
/// messages are silenced unless the variable `XR_LOADER_DEBUG` is set.
std::unique_ptr<Runtime> open_openxr(RuntimeOptions options, GraphicsBinding& graphics);

}  // namespace vergence
