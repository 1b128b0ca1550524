#pragma once

namespace vergence::platform {

/// Whether OpenXR's loader would open the system's runtime in a program that this one starts,
/// whatever `XR_RUNTIME_JSON` says. It does so for an administrator on Windows.
bool is_openxr_runtime_fixed();

}  // namespace vergence::platform
