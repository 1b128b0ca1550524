// Headsets through OpenVR, which is SteamVR's own interface.
#pragma once

#include <memory>

#include <vergence/xr/runtime.hpp>

namespace vergence {

/// Opens the OpenVR loader and connects to its runtime. `graphics` must be a `VulkanBinding` or an
/// `OpenGlBinding`. A program can have only one of these at a time.
///
/// Throws `no_runtime` or `no_headset`, with OpenVR's own reason, unless `options.wait` is set. A
/// build that had no OpenVR header always throws `no_runtime`.
std::unique_ptr<Runtime> open_openvr(RuntimeOptions options, GraphicsBinding& graphics);

}  // namespace vergence
