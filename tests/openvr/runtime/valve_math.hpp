// Valve's definitions, written out without the conversions that are under test.
#pragma once

#include <openvr_capi.h>

#include <vergence/xr/tracking.hpp>

namespace vergence::test::steam {

/// OpenVR has +X right, +Y up and -Z forward.
inline HmdVector3_t valve_vector(const Vec3& house) {
    return {{house.x, house.z, -house.y}};
}

/// Its columns are the device's right, up and backward directions, and then its position.
template <class From, class To>
HmdMatrix34_t valve_matrix(const Pose<From, To>& pose) {
    const std::array columns{valve_vector(rotate(Vec3{1, 0, 0}, pose.rotation)),
                             valve_vector(rotate(Vec3{0, 0, 1}, pose.rotation)),
                             valve_vector(rotate(Vec3{0, -1, 0}, pose.rotation)),
                             valve_vector(pose.position.xyz())};
    HmdMatrix34_t matrix{};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) matrix.m[row][column] = columns[column].v[row];
    }
    return matrix;
}

template <class Space>
TrackedDevicePose_t valve_pose(const Tracked<Space>& pose) {
    if (!pose.is_valid())
        return {.eTrackingResult = ETrackingResult_TrackingResult_Running_OutOfRange,
                .bDeviceIsConnected = true};
    return {valve_matrix(pose),
            valve_vector(pose.velocity.xyz()),
            valve_vector(pose.angular_velocity.xyz()),
            ETrackingResult_TrackingResult_Running_OK,
            true,
            true};
}

/// As `GetProjectionMatrix` composes it from the raw values, whose "top" is the lower edge.
inline HmdMatrix44_t valve_projection(float left, float right, float top, float bottom,
                                      float near_z, float far_z) {
    const float x = 1 / (right - left), y = 1 / (bottom - top), z = 1 / (far_z - near_z);
    return {{{2 * x, 0, (right + left) * x, 0},
             {0, 2 * y, (bottom + top) * y, 0},
             {0, 0, -far_z * z, -far_z * near_z * z},
             {0, 0, -1, 0}}};
}

}  // namespace vergence::test::steam
