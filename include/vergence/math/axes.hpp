// Axis conventions, and the one mechanism that converts between them.
#pragma once

#include <vergence/math/quaternion.hpp>

namespace vergence {

enum class Axis : signed char { minus_z = -3, minus_y, minus_x, plus_x = 1, plus_y, plus_z };

template <class T = float>
constexpr Vector<T, 3> unit_vector(Axis axis) noexcept {
    const int code = static_cast<int>(axis);
    Vector<T, 3> unit;
    unit[scalar::abs(code) - 1] = code < 0 ? -1 : 1;
    return unit;
}

/// Which way a system's axes point, and its unit of length.
struct Axes {
    Axis right = Axis::plus_x;
    Axis up = Axis::plus_z;
    Axis forward = Axis::plus_y;
    double metres_per_unit = 1;

    /// Whether the three are different axes, and the unit is a length.
    constexpr bool is_valid() const noexcept {
        return dot(cross(unit_vector(right), unit_vector(forward)), unit_vector(up)) != 0 &&
               metres_per_unit > 0;
    }
    constexpr bool is_right_handed() const noexcept {
        return cross(unit_vector(right), unit_vector(forward)) == unit_vector(up);
    }
    friend constexpr bool operator==(const Axes&, const Axes&) = default;
};

namespace axes {

inline constexpr Axes house_world{Axis::plus_x, Axis::plus_z, Axis::plus_y};
inline constexpr Axes house_camera{Axis::plus_x, Axis::plus_y, Axis::plus_z};
inline constexpr Axes openvr{Axis::plus_x, Axis::plus_y, Axis::minus_z};
inline constexpr Axes openxr = openvr;
inline constexpr Axes gltf_asset{Axis::minus_x, Axis::plus_y, Axis::plus_z};
inline constexpr Axes gltf_camera = openvr;
inline constexpr Axes unity = house_camera;
inline constexpr Axes unreal{Axis::plus_y, Axis::plus_z, Axis::plus_x, 0.01};
inline constexpr Axes godot = openvr;
inline constexpr Axes blender = house_world;
inline constexpr Axes urho3d = house_camera;
inline constexpr Axes ros_body{Axis::minus_y, Axis::plus_z, Axis::plus_x};
inline constexpr Axes ros_optical{Axis::plus_x, Axis::minus_y, Axis::plus_z};
inline constexpr Axes opencv = ros_optical;
inline constexpr Axes directx_lh = house_camera;
inline constexpr Axes directx_rh = openvr;
inline constexpr Axes opengl = openvr;

}  // namespace axes

/// Rewrites values from one system's axes to another's, keeping right, up and forward.
class AxisChange {
public:
    constexpr AxisChange(const Axes& from, const Axes& to) noexcept
        : length_scale_(from.metres_per_unit / to.metres_per_unit),
          mirrors_(from.is_right_handed() != to.is_right_handed()) {
        pair(from.right, to.right);
        pair(from.up, to.up);
        pair(from.forward, to.forward);
    }

    /// True if the handedness changes.
    constexpr bool mirrors() const noexcept { return mirrors_; }
    constexpr double length_scale() const noexcept { return length_scale_; }

    template <class T>
    constexpr Vector<T, 3> direction(const Vector<T, 3>& v) const noexcept {
        return detail::generate<T, 3, Storage::packed>(
            [&](int i) { return negated_[i] ? -v[source_[i]] : v[source_[i]]; });
    }

    /// Also for anything else measured in lengths, such as a velocity.
    template <class T>
    constexpr Vector<T, 3> point(const Vector<T, 3>& v) const noexcept {
        return direction(v) * static_cast<T>(length_scale_);
    }

    /// Factors along each axis change places, but not signs.
    template <class T>
    constexpr Vector<T, 3> scale(const Vector<T, 3>& v) const noexcept {
        return {v[source_[0]], v[source_[1]], v[source_[2]]};
    }

    template <class T>
    constexpr Vector<T, 3> angular_velocity(const Vector<T, 3>& v) const noexcept {
        return mirrors_ ? -direction(v) : direction(v);
    }

    template <class T>
    constexpr Quaternion<T> rotation(const Quaternion<T>& q) const noexcept {
        return Quaternion<T>::from_xyzw(extend(angular_velocity(q.xyz()), q.w));
    }

    /// The order of a triangle's corners that keeps `cross(b - a, c - a)` on the same face. Systems
    /// that find front faces that way wind them the other way round when their handedness differs.
    template <class Index>
    constexpr Vector<Index, 3> winding(const Vector<Index, 3>& corners) const noexcept {
        return mirrors_ ? Vector<Index, 3>{corners.x, corners.z, corners.y} : corners;
    }

    /// A linear map, for either vector side.
    template <class T, Side V, Order O, Storage S>
    constexpr Matrix<T, 3, 3, V, O, S> linear(const Matrix<T, 3, 3, V, O, S>& m) const noexcept {
        Matrix<T, 3, 3, V, O, S> result;
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                const T element = m(source_[row], source_[column]);
                result(row, column) = negated_[row] == negated_[column] ? element : -element;
            }
        }
        return result;
    }

private:
    constexpr void pair(Axis from, Axis to) noexcept {
        const int source = static_cast<int>(from), target = static_cast<int>(to);
        source_[scalar::abs(target) - 1] = scalar::abs(source) - 1;
        negated_[scalar::abs(target) - 1] = (source < 0) != (target < 0);
    }

    int source_[3]{};
    bool negated_[3]{};
    double length_scale_;
    bool mirrors_;
};

}  // namespace vergence
