// Opt-in: OpenXR's values to and from ours, with the axes converted. Name the result:
//
//     auto head_to_stage = from_openxr<Pose<Head, Stage>>(location.pose);
//     view.fov = to_openxr<XrFovf>(tangents);
//
// The structs are recognised by their members, so no OpenXR header is needed.
#pragma once

#include <vergence/math/convert.hpp>
#include <vergence/math/tangents.hpp>

namespace vergence {
namespace detail {

struct OpenXrSpace : Space<axes::openxr> {};

}  // namespace detail

/// From `XrPosef` to a `Pose`, `XrFovf` to `Tangents`, `XrQuaternionf` to a `Quat` in house axes,
/// or `XrVector3f` to a `Point`, `Direction`, `Normal` or `AngularVelocity`.
template <class Result, class Native>
constexpr Result from_openxr(const Native& native) noexcept {
    using detail::OpenXrSpace;
    if constexpr (requires { native.orientation; }) {
        const auto& p = native.position;
        const auto& q = native.orientation;
        return convert<typename Result::From, typename Result::To>(
            Pose<OpenXrSpace, OpenXrSpace, typename Result::Scalar, Result::side>{
                {p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}});
    } else if constexpr (requires { native.angleLeft; }) {
        return Result::from_angles(radians(native.angleLeft), radians(native.angleRight),
                                   radians(native.angleDown), radians(native.angleUp));
    } else if constexpr (requires { native.w; }) {
        return axis_change<OpenXrSpace, World>.rotation(
            Result{native.x, native.y, native.z, native.w});
    } else {
        return detail::reread<OpenXrSpace>(Result{native.x, native.y, native.z});
    }
}

template <class XrVector, Kind K, class In>
constexpr XrVector to_openxr(const Spatial<K, In>& v) noexcept {
    const auto native = convert<detail::OpenXrSpace>(v);
    return {.x = native.x, .y = native.y, .z = native.z};
}

/// `rotation` is in house axes.
template <class XrQuaternion>
constexpr XrQuaternion to_openxr(const Quat& rotation) noexcept {
    const Quat q = axis_change<World, detail::OpenXrSpace>.rotation(rotation);
    return {.x = q.x, .y = q.y, .z = q.z, .w = q.w};
}

template <class XrPose, class From, class To, Side V>
constexpr XrPose to_openxr(const Pose<From, To, float, V>& pose) noexcept {
    const auto [p, q] = convert<detail::OpenXrSpace, detail::OpenXrSpace>(pose);
    return {.orientation = {q.x, q.y, q.z, q.w}, .position = {p.x, p.y, p.z}};
}

template <class XrFov>
XrFov to_openxr(const Tangents& edges) noexcept {
    return {.angleLeft = std::atan(edges.left),
            .angleRight = std::atan(edges.right),
            .angleUp = std::atan(edges.up),
            .angleDown = std::atan(edges.down)};
}

}  // namespace vergence
