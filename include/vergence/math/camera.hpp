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

    constexpr int near_depth() const noexcept { return reversed_depth ? 1 : -depth_from_minus_one; }
    constexpr int far_depth() const noexcept { return reversed_depth ? -depth_from_minus_one : 1; }
    friend constexpr bool operator==(const ClipConvention&, const ClipConvention&) = default;
};

inline constexpr ClipConvention direct3d_clip{};
inline constexpr ClipConvention opengl_clip{.depth_from_minus_one = true};
inline constexpr ClipConvention vulkan_clip{.y_down = true};
inline constexpr ClipConvention reversed_clip{.reversed_depth = true};

namespace detail {

/// From where right, up, forward and the origin go, to where the axes of `From` do.
template <class From, class T>
constexpr Projection<From, Clip, T> project_axes(const Vector<T, 4>& right, const Vector<T, 4>& up,
                                                 const Vector<T, 4>& forward,
                                                 const Vector<T, 4>& origin) noexcept {
    Projection<From, Clip, T> result;
    const auto place = [&](Axis axis, const Vector<T, 4>& image) {
        const int code = static_cast<int>(axis);
        result.rows.set_row(scalar::abs(code) - 1, code < 0 ? -image : image);
    };
    place(From::axes.right, right);
    place(From::axes.up, up);
    place(From::axes.forward, forward);
    result.rows.set_row(3, origin);
    return result;
}

}  // namespace detail

/// A perspective view along the forward axis of `From`. The far distance may be `infinity<T>`.
/// Nothing unless the field of view has an area and `0 < near_distance < far_distance`.
template <class From, class T = float>
constexpr std::optional<Projection<From, Clip, T>> perspective(const BasicTangents<T>& edges,
                                                               detail::Exactly<T> near_distance,
                                                               detail::Exactly<T> far_distance,
                                                               ClipConvention clip = {}) noexcept {
    if (!(edges.width() > 0 && edges.height() > 0 && near_distance > 0 &&
          far_distance > near_distance)) {
        return std::nullopt;
    }
    // depth = a + b / distance, solved at both planes. Written this way, it holds at infinity.
    const auto span = static_cast<T>(clip.far_depth() - clip.near_depth());
    const T excess = span * near_distance / (far_distance - near_distance);
    const T a = static_cast<T>(clip.far_depth()) + excess;
    const T b = -near_distance * (span + excess);
    const T x = 1 / edges.width(), y = (clip.y_down ? -1 : 1) / edges.height();
    const T center_x = (edges.right + edges.left) * x, center_y = (edges.up + edges.down) * y;
    if (!scalar::is_finite(center_x + center_y + b)) return std::nullopt;
    return detail::project_axes<From, T>({2 * x, 0, 0, 0}, {0, 2 * y, 0, 0},
                                         {-center_x, -center_y, a, 1}, {0, 0, b, 0});
}

}  // namespace vergence
