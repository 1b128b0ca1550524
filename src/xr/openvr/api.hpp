// OpenVR's loader and its function tables.
#pragma once

#include <memory>
#include <string>

// The C tables, since the C++ interfaces return structures in ways that differ between compilers.
#include <openvr_capi.h>

#include <vergence/math/interop/openvr.hpp>
#include <vergence/xr/tracking.hpp>

namespace vergence::openvr {

inline constexpr TrackedDeviceIndex_t headset_index = 0;
inline constexpr std::uint32_t max_devices = 64;
inline constexpr std::array eyes{EVREye_Eye_Left, EVREye_Eye_Right};
/// All poses are asked for in this one, whatever the reference space.
inline constexpr ETrackingUniverseOrigin standing =
    ETrackingUniverseOrigin_TrackingUniverseStanding;

/// OpenVR is initialised for as long as this lives, and its tables die with it.
class Api {
public:
    /// Throws `no_runtime` or `no_headset`.
    Api();

    /// Empty if the device has no such property.
    std::string text_property(TrackedDeviceIndex_t device, ETrackedDeviceProperty property) const;

    VR_IVRSystem_FnTable* system = nullptr;
    VR_IVRCompositor_FnTable* compositor = nullptr;
    VR_IVRInput_FnTable* input = nullptr;
    VR_IVRChaperone_FnTable* chaperone = nullptr;
    VR_IVRRenderModels_FnTable* models = nullptr;

private:
    std::shared_ptr<void> shut_down_;
};

/// The C tables take `char*` where they mean `const char*`.
inline char* c_text(const std::string& text) {
    return const_cast<char*>(text.c_str());
}

/// `read(buffer, capacity)` returns the size that it needs, with the final zero.
template <class Read>
std::string read_text(Read read) {
    std::string text(read(nullptr, 0), '\0');
    if (!text.empty()) read(text.data(), static_cast<std::uint32_t>(text.size()));
    return text.substr(0, text.find('\0'));
}

/// OpenVR's own names for its errors.
std::string error_name(EVRInputError error);
std::string error_name(EVRCompositorError error);

/// With a position that is not finite if any of the matrix is not, where the plain conversion would
/// take such a rotation for none.
template <class Result>
Result to_pose(const HmdMatrix34_t& matrix) {
    auto pose = from_openvr<Result>(matrix);
    for (const auto& row : matrix.m) {
        if (!is_finite(Vec3{row[0], row[1], row[2]})) pose.position.x = infinity<>;
    }
    return pose;
}

/// In the standing universe.
Tracked<Model> to_tracked(const TrackedDevicePose_t& pose);

}  // namespace vergence::openvr
