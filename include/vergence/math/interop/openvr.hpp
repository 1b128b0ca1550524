// Opt-in: OpenVR's values to and from ours, with the axes converted. Name the result:
//
//     auto eye_to_head = from_openvr<Pose<Eye, Head>>(system.GetEyeToHeadTransform(eye));
//     auto native = to_openvr<vr::HmdMatrix34_t>(head_to_stage);
//
// The structs are recognised by their members, so those of openvr.h and openvr_capi.h both work.
#pragma once

#include <vergence/math/convert.hpp>
#include <vergence/math/tangents.hpp>

namespace vergence {

/// The four results of `GetProjectionRaw`, in its order and under its names. `top` is in truth the
/// lower edge, and is normally negative.
struct OpenVrRawProjection {
    float left{}, right{}, top{}, bottom{};
};

namespace detail {

struct OpenVrSpace : Space<axes::openvr> {};

template <class Native>
inline constexpr int openvr_rows = std::extent_v<decltype(Native::m)>;

}  // namespace detail

constexpr Tangents from_openvr(const OpenVrRawProjection& raw) noexcept {
    return {.left = raw.left, .right = raw.right, .down = raw.top, .up = raw.bottom};
}

constexpr OpenVrRawProjection to_openvr(const Tangents& edges) noexcept {
    return {.left = edges.left, .right = edges.right, .top = edges.down, .bottom = edges.up};
}

/// From `HmdMatrix34_t` to a `Pose` or `Affine`, `HmdMatrix44_t` to a `Projection` into `Clip`,
/// `HmdQuaternionf_t` to a `Quat` in house axes, or `HmdVector3_t` to a `Point`, `Direction`,
/// `Normal` or `AngularVelocity`.
template <class Result, class Native>
constexpr Result from_openvr(const Native& native) noexcept {
    using detail::OpenVrSpace;
    if constexpr (requires { native.v; }) {
        return detail::reread<OpenVrSpace>(Result{native.v[0], native.v[1], native.v[2]});
    } else if constexpr (requires { native.w; }) {
        return axis_change<OpenVrSpace, World>.rotation(
            Result{native.x, native.y, native.z, native.w});
    } else {
        using From = typename Result::From;
        using To = typename Result::To;
        using T = typename Result::Scalar;
        constexpr int rows = detail::openvr_rows<Native>;
        static_assert((rows == 4) == detail::Projective<Result>,
                      "HmdMatrix44_t holds a Projection, and HmdMatrix34_t a Pose or an Affine");
        const auto column = [&](int index) {
            return detail::generate<T, rows, Storage::packed>(
                [&](int row) { return native.m[row][index]; });
        };
        if constexpr (rows == 4) {
            return convert<From, To>(Projection<OpenVrSpace, Clip, T, Result::side>{
                Matrix<T, 4, 4>::from_rows(column(0), column(1), column(2), column(3))});
        } else {
            const auto affine = convert<From, To>(Affine<OpenVrSpace, OpenVrSpace, T, Result::side>{
                Matrix<T, 3, 3>::from_rows(column(0), column(1), column(2)),
                Point<OpenVrSpace, T>(column(3))});
            if constexpr (detail::Rigid<Result>) {
                return {affine.position, to_quaternion(affine.linear)};
            } else {
                return affine;
            }
        }
    }
}

template <class HmdVector, Kind K, class In>
constexpr HmdVector to_openvr(const Spatial<K, In>& v) noexcept {
    const auto native = convert<detail::OpenVrSpace>(v);
    return {.v = {native.x, native.y, native.z}};
}

/// `rotation` is in house axes.
template <class HmdQuaternion, class T>
constexpr HmdQuaternion to_openvr(const Quaternion<T>& rotation) noexcept {
    const auto q = axis_change<World, detail::OpenVrSpace>.rotation(rotation);
    return {.w = q.w, .x = q.x, .y = q.y, .z = q.z};
}

/// A `Projection` keeps its clip coordinates, and needs `HmdMatrix44_t`.
template <class HmdMatrix, AnyTransform X>
constexpr HmdMatrix to_openvr(const X& transform) noexcept {
    using detail::OpenVrSpace;
    using To = std::conditional_t<detail::Projective<X>, Clip, OpenVrSpace>;
    constexpr int rows = detail::openvr_rows<HmdMatrix>;
    static_assert(rows == 4 || !detail::Projective<X>, "a Projection needs HmdMatrix44_t");
    const auto matrix = convert<OpenVrSpace, To>(to_projection(transform)).rows;
    HmdMatrix native{};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < 4; ++column) {
            native.m[row][column] = static_cast<float>(matrix(column, row));
        }
    }
    return native;
}

}  // namespace vergence
