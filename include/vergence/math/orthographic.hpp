// Parallel projections.
#pragma once

#include <vergence/math/camera.hpp>
#include <vergence/math/convert.hpp>

namespace vergence {

/// Where the sides of a parallel view lie, along the right and up axes.
template <class T>
struct BasicEdges {
    T left = -1, right = 1, down = -1, up = 1;
};

using Edges = BasicEdges<float>;

/// A parallel view along the forward axis of `From`. The distances may be negative. Nothing unless
/// the box has a finite volume, with `left < right`, `down < up` and the near side nearer.
template <class From, class T = float>
constexpr std::optional<Projection<From, Clip, T>> orthographic(const BasicEdges<T>& edges,
                                                                detail::Exactly<T> near_distance,
                                                                detail::Exactly<T> far_distance,
                                                                ClipConvention clip = {}) noexcept {
    const Vector<T, 3> low{edges.left, edges.down, near_distance};
    const auto size = Vector<T, 3>{edges.right, edges.up, far_distance} - low;
    if (!(size.x > 0 && size.y > 0 && size.z > 0 && is_finite(size))) return std::nullopt;

    const T least = clip.depth_from_minus_one ? -1 : 0;
    const T bottom = clip.y_down ? 1 : -1;
    const Vector<T, 3> clip_low{-1, bottom, clip.reversed_depth ? 1 : least};
    const auto span = Vector<T, 3>{1, -bottom, clip.reversed_depth ? least : 1} - clip_low;
    const Vector<T, 3> scale{span.x / size.x, span.y / size.y, span.z / size.z};
    if (!is_finite(scale)) return std::nullopt;

    const auto row = [&](Axis axis) {
        return extend(axis_change<From, Camera>.direction(unit_vector<T>(axis)) * scale, 0);
    };
    return Projection<From, Clip, T>{
        Matrix<T, 4, 4>::from_rows(row(Axis::plus_x), row(Axis::plus_y), row(Axis::plus_z),
                                   extend(clip_low - low * scale, 1))};
}

}  // namespace vergence
