// Parallel projections.
#pragma once

#include <vergence/math/camera.hpp>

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

    const T bottom = clip.y_down ? 1 : -1;
    const auto depth_span = static_cast<T>(clip.far_depth() - clip.near_depth());
    const Vector<T, 3> scale{2 / size.x, -2 * bottom / size.y, depth_span / size.z};
    const auto origin = Vector<T, 3>{-1, bottom, static_cast<T>(clip.near_depth())} - low * scale;
    if (!is_finite(origin)) return std::nullopt;
    return detail::project_axes<From, T>({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0},
                                         extend(origin, 1));
}

}  // namespace vergence
