// The conventions of other engines and libraries, at compile time or by name.
#pragma once

#include <string_view>

#include <vergence/math/camera.hpp>
#include <vergence/math/euler.hpp>

namespace vergence {

enum class QuaternionOrder : unsigned char { xyzw, wxyz };

struct EulerConvention {
    EulerOrder order;
    bool in_degrees = false;
    Vector<int, 3> signs{1, 1, 1};  ///< Of the angles about X, Y and Z.
};

/// What a system leaves open is empty.
struct System {
    std::string_view name;
    Axes axes;
    QuaternionOrder quaternion_order = QuaternionOrder::xyzw;
    std::optional<Side> side{};
    std::optional<Order> storage{};
    std::optional<EulerConvention> euler{};
    std::optional<ClipConvention> clip{};
};

namespace detail {

inline constexpr auto xyzw = QuaternionOrder::xyzw, wxyz = QuaternionOrder::wxyz;
inline constexpr auto by_rows = Order::row_major, by_columns = Order::column_major;
inline constexpr EulerConvention xyz_radians{EulerOrder::xyz}, zxy_radians{EulerOrder::zxy},
    zxy_degrees{EulerOrder::zxy, true}, rotator{EulerOrder::xyz, true, {-1, -1, 1}};

inline constexpr System system_table[] = {
    {"house_world", axes::house_world, xyzw, Side::row, by_rows, EulerConvention{EulerOrder::yxz}},
    {"house_camera", axes::house_camera, xyzw, Side::row, by_rows, {}, ClipConvention{}},
    {"openvr", axes::openvr, wxyz, Side::column, by_rows, {}, direct3d_clip},
    {"openxr", axes::openxr, xyzw},
    {"gltf_asset", axes::gltf_asset, xyzw, Side::column, by_columns},
    {"gltf_camera", axes::gltf_camera, xyzw, Side::column, by_columns, {}, opengl_clip},
    {"unity", axes::unity, xyzw, Side::column, by_columns, zxy_degrees, opengl_clip},
    {"unreal", axes::unreal, xyzw, Side::row, by_rows, rotator, reversed_clip},
    {"godot", axes::godot, xyzw, Side::column, by_rows, zxy_radians},
    {"blender", axes::blender, wxyz, Side::column, by_columns, xyz_radians},
    {"urho3d", axes::urho3d, wxyz, Side::column, by_rows, zxy_degrees, direct3d_clip},
    {"ros_body", axes::ros_body, xyzw, Side::column, by_rows, xyz_radians},
    {"ros_optical", axes::ros_optical, xyzw, Side::column, by_rows, xyz_radians},
    {"opencv", axes::opencv, wxyz, Side::column, by_rows},
    {"directx_lh", axes::directx_lh, xyzw, Side::row, by_rows, zxy_radians, direct3d_clip},
    {"directx_rh", axes::directx_rh, xyzw, Side::row, by_rows, zxy_radians, direct3d_clip},
    {"opengl", axes::opengl, xyzw, Side::column, by_columns, xyz_radians, opengl_clip},
};

}  // namespace detail

inline constexpr const auto& all_systems = detail::system_table;

/// Null if no system has exactly this name.
constexpr const System* find_system(std::string_view name) noexcept {
    for (const System& system : all_systems) {
        if (system.name == name) return &system;
    }
    return nullptr;
}

/// From four numbers as a system stores them. The axes stay that system's.
template <class T>
constexpr Quaternion<T> to_quaternion(const Vector<T, 4>& stored, QuaternionOrder order) noexcept {
    return order == QuaternionOrder::xyzw ? Quaternion<T>::from_xyzw(stored)
                                          : Quaternion<T>::from_wxyz(stored);
}

template <class T>
constexpr Vector<T, 4> to_numbers(const Quaternion<T>& rotation, QuaternionOrder order) noexcept {
    return order == QuaternionOrder::xyzw ? rotation.xyzw() : rotation.wxyz();
}

/// From a system's own numbers for the angles about X, Y and Z.
template <class T>
constexpr Quaternion<T> to_quaternion(const Vector<T, 3>& numbers,
                                      const EulerConvention& euler) noexcept {
    const auto angle = [&](int i) {
        const T number = numbers[i] * static_cast<T>(euler.signs[i]);
        return euler.in_degrees ? degrees(number) : radians(number);
    };
    return to_quaternion(EulerAngles<T>{angle(0), angle(1), angle(2)}, euler.order);
}

template <class T>
Vector<T, 3> to_numbers(const Quaternion<T>& rotation, const EulerConvention& euler) noexcept {
    const auto number = [&](BasicAngle<T> angle, int sign) {
        return (euler.in_degrees ? angle.degrees() : angle.radians()) * static_cast<T>(sign);
    };
    const auto [x, y, z] = to_euler(rotation, euler.order);
    return {number(x, euler.signs.x), number(y, euler.signs.y), number(z, euler.signs.z)};
}

}  // namespace vergence
