// The same value with another precision, storage or vector side. The meaning never changes.
#pragma once

#include <vergence/math/products.hpp>

namespace vergence {

template <class NewT, Storage NewS = Storage::packed, class T, int N, Storage S>
constexpr Vector<NewT, N, NewS> cast(const Vector<T, N, S>& v) noexcept {
    return detail::generate<NewT, N, NewS>([&](int i) { return static_cast<NewT>(v[i]); });
}

template <class NewT, Storage NewS = Storage::packed, class T, Storage S>
constexpr Quaternion<NewT, NewS> cast(const Quaternion<T, S>& q) noexcept {
    return Quaternion<NewT, NewS>::from_xyzw(cast<NewT, NewS>(q.xyzw()));
}

template <class NewT, Kind K, class In, class T>
constexpr Spatial<K, In, NewT> cast(const Spatial<K, In, T>& v) noexcept {
    return Spatial<K, In, NewT>(cast<NewT>(v.xyz()));
}

/// A matrix of the type `Result` that does to vectors what `m` does: transposed, if the side
/// differs.
template <class Result, class T, int R, int C, Side V, Order O, Storage S>
constexpr Result matrix_cast(const Matrix<T, R, C, V, O, S>& m) noexcept {
    constexpr bool same_side = Result::side == V;
    static_assert(
        Result::row_count == (same_side ? R : C) && Result::column_count == (same_side ? C : R),
        "a cast keeps the size, with rows and columns exchanged if the side changes");
    Result result;
    for (int row = 0; row < R; ++row) {
        for (int column = 0; column < C; ++column) {
            (same_side ? result(row, column) : result(column, row)) =
                static_cast<typename Result::Scalar>(m(row, column));
        }
    }
    return result;
}

namespace detail {

template <class T, Side V, class X>
constexpr auto rebuild(const X& x) noexcept {
    using From = typename X::From;
    using To = typename X::To;
    if constexpr (Projective<X>) {
        return Projection<From, To, T, V>{matrix_cast<Matrix<T, 4, 4>>(x.rows)};
    } else if constexpr (Rigid<X>) {
        return Pose<From, To, T, V>{cast<T>(x.position), cast<T>(x.rotation)};
    } else if constexpr (requires { x.scale; }) {
        return Placement<From, To, T, V>{cast<T>(x.position), cast<T>(x.rotation),
                                         cast<T>(x.scale)};
    } else {
        return Affine<From, To, T, V>{matrix_cast<Matrix<T, 3, 3>>(x.linear), cast<T>(x.position)};
    }
}

}  // namespace detail

template <class NewT, AnyTransform X>
constexpr auto cast(const X& transform) noexcept {
    return detail::rebuild<NewT, X::side>(transform);
}

/// For writing `c_from_b * b_from_a * point`.
template <AnyTransform X>
constexpr auto for_column_vectors(const X& transform) noexcept {
    return detail::rebuild<typename X::Scalar, Side::column>(transform);
}

/// For writing `point * a_to_b * b_to_c`.
template <AnyTransform X>
constexpr auto for_row_vectors(const X& transform) noexcept {
    return detail::rebuild<typename X::Scalar, Side::row>(transform);
}

/// Transforms for column vectors, with their spaces in the order that `b_from_a` reads.
namespace column_vectors {

template <class To, class From, class T = float>
using Pose = vergence::Pose<From, To, T, Side::column>;
template <class To, class From, class T = float>
using Placement = vergence::Placement<From, To, T, Side::column>;
template <class To, class From, class T = float>
using Affine = vergence::Affine<From, To, T, Side::column>;
template <class To, class From, class T = float>
using Projection = vergence::Projection<From, To, T, Side::column>;

}  // namespace column_vectors

/// The 4x4 matrix of a transform, in the conventions of `Result`.
template <class Result = Mat4, AnyTransform X>
constexpr Result to_matrix(const X& transform) noexcept {
    return matrix_cast<Result>(to_projection(transform).rows);
}

/// Gives a 4x4 matrix its spaces. It must be a transform of the kind that `Result` holds.
template <AnyTransform Result, class T, Side V, Order O, Storage S>
constexpr Result from_matrix(const Matrix<T, 4, 4, V, O, S>& matrix) noexcept {
    using Scalar = typename Result::Scalar;
    const auto m = matrix_cast<Matrix<Scalar, 4, 4>>(matrix);
    const auto linear =
        Matrix<Scalar, 3, 3>::from_rows(m.row(0).xyz(), m.row(1).xyz(), m.row(2).xyz());
    const Point<typename Result::To, Scalar> position(m.row(3).xyz());
    static_assert(
        !requires(Result result) { result.rotation; },
        "a matrix may scale, shear or mirror: read it as an Affine, then use try_pose or "
        "decompose");
    if constexpr (detail::Projective<Result>) {
        return {m};
    } else {
        return {linear, position};
    }
}

namespace detail {

template <class Result, class Source>
constexpr Result matrix_as(const Source& matrix) noexcept {
    if constexpr (AnyTransform<Result>) {
        return from_matrix<Result>(matrix);
    } else {
        return matrix_cast<Result>(matrix);
    }
}

}  // namespace detail

}  // namespace vergence
