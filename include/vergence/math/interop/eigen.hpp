// Opt-in: Eigen's fixed-size values to and from ours. The numbers stay in the spaces that our types
// name. Matrices keep their meaning: Eigen's are taken to be for column vectors.
//
//     Eigen::Isometry3f stage_from_head = to_eigen(head_to_stage);
//     auto position = from_eigen<Point<World>>(eigen_position);
#pragma once

#include <Eigen/Geometry>

#include <vergence/math/layouts.hpp>

namespace vergence {

template <class T, int N, Storage S>
Eigen::Matrix<T, N, 1> to_eigen(const Vector<T, N, S>& v) noexcept {
    Eigen::Matrix<T, N, 1> result;
    for (int i = 0; i < N; ++i) result[i] = v[i];
    return result;
}

template <Kind K, class In, class T>
Eigen::Matrix<T, 3, 1> to_eigen(const Spatial<K, In, T>& v) noexcept {
    return to_eigen(v.xyz());
}

template <class T, Storage S>
Eigen::Quaternion<T> to_eigen(const Quaternion<T, S>& q) noexcept {
    return {q.w, q.x, q.y, q.z};
}

template <class T, int R, int C, Side V, Order O, Storage S>
auto to_eigen(const Matrix<T, R, C, V, O, S>& m) noexcept {
    constexpr int inputs = V == Side::row ? R : C, outputs = R + C - inputs;
    const auto same = matrix_cast<Matrix<T, outputs, inputs, Side::column>>(m);
    Eigen::Matrix<T, outputs, inputs> result;
    for (int row = 0; row < outputs; ++row) {
        for (int column = 0; column < inputs; ++column) result(row, column) = same(row, column);
    }
    return result;
}

/// An `Isometry`, `Affine` or `Projective` transform.
template <AnyTransform X>
auto to_eigen(const X& transform) noexcept {
    constexpr auto mode = detail::Rigid<X>        ? Eigen::Isometry
                          : detail::Projective<X> ? Eigen::Projective
                                                  : Eigen::Affine;
    return Eigen::Transform<typename X::Scalar, 3, mode>(to_eigen(to_projection(transform).rows));
}

/// A column becomes a `Vector`, `Point`, `Direction`, `Normal` or `AngularVelocity`. A matrix
/// becomes a `Matrix`, or if 4x4 an `Affine` or `Projection`.
template <class Result, class Expression>
Result from_eigen(const Eigen::MatrixBase<Expression>& expression) noexcept {
    using T = typename Expression::Scalar;
    constexpr int rows = Expression::RowsAtCompileTime, columns = Expression::ColsAtCompileTime;
    const auto& m = expression.eval();
    if constexpr (columns == 1) {
        return Result(detail::generate<T, rows, Storage::packed>([&](int i) { return m[i]; }));
    } else {
        Matrix<T, rows, columns, Side::column> same;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) same(row, column) = m(row, column);
        }
        return detail::matrix_as<Result>(same);
    }
}

template <class Result, class Expression>
Result from_eigen(const Eigen::QuaternionBase<Expression>& q) noexcept {
    return {q.x(), q.y(), q.z(), q.w()};
}

/// Only an `Isometry` can become a `Pose`.
template <AnyTransform Result, class T, int Mode, int Options>
Result from_eigen(const Eigen::Transform<T, 3, Mode, Options>& transform) noexcept {
    if constexpr (detail::Rigid<Result> && Mode == Eigen::Isometry) {
        return {from_eigen<Point<typename Result::To, T>>(transform.translation()),
                to_quaternion(from_eigen<Matrix<T, 3, 3>>(transform.linear()))};
    } else {
        return from_eigen<Result>(Eigen::Transform<T, 3, Eigen::Projective>(transform).matrix());
    }
}

}  // namespace vergence
