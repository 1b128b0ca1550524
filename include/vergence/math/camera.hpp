// Builders of projections.
#pragma once

#include <vergence/math/products.hpp>
#include <vergence/math/tangents.hpp>

namespace vergence {

/// How clip space is laid out. The default is the house's: y up, depth 0 near to 1 far.
struct ClipConvention {
    bool depth_from_minus_one = false;
    bool reversed_depth = false;
    bool y_down = false;
};

/// A perspective view along the forward axis of `From`. The far distance may be `infinity<T>`.
/// Nothing unless the field of view has an area and `0 < near_distance < far_distance`.
template <class From, class T = float>
constexpr std::optional<Projection<From, Clip, T>> perspective(const BasicTangents<T>& edges,
                                                               detail::Exactly<T> near_distance,
                                                               detail::Exactly<T> far_distance,
                                                               ClipConvention clip = {}) noexcept {
    const T area = edges.width() * edges.height();
    if (!(edges.width() > 0 && area > 0 && scalar::is_finite(area) && near_distance > 0 &&
          far_distance > near_distance)) {
        return std::nullopt;
    }
    const T low = clip.depth_from_minus_one ? -1 : 0;
    const T near_depth = clip.reversed_depth ? 1 : low;
    const T far_depth = clip.reversed_depth ? low : 1;
    // depth = a + b / distance, solved at both planes. Written in near / far, it holds at infinity.
    const T ratio = near_distance / far_distance;
    const T a = (far_depth - near_depth * ratio) / (1 - ratio);
    const T b = (near_depth - far_depth) * near_distance / (1 - ratio);
    const T height = clip.y_down ? -edges.height() : edges.height();

    using Row = Vector<T, 4>;
    const auto camera_to_clip = Matrix<T, 4, 4>::from_rows(
        Row{2 / edges.width(), 0, 0, 0}, Row{0, 2 / height, 0, 0},
        Row{-(edges.right + edges.left) / edges.width(), -(edges.up + edges.down) / height, a, 1},
        Row{0, 0, b, 0});
    constexpr AxisChange to_camera(From::axes, axes::house_camera);
    const auto row = [&](Axis axis) {
        return extend(to_camera.direction(unit_vector<T>(axis)), 0) * camera_to_clip;
    };
    return Projection<From, Clip, T>{Matrix<T, 4, 4>::from_rows(
        row(Axis::plus_x), row(Axis::plus_y), row(Axis::plus_z), camera_to_clip.row(3))};
}

}  // namespace vergence
