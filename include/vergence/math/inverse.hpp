// Inverses of 2x2 and 4x4 matrices, and of the transforms that need them.
#pragma once

#include <vergence/math/transform.hpp>

namespace vergence {
namespace detail {

/// A 4x4 matrix read as four 3D rows `a` to `d`, each followed by one number `x` to `w`. Its
/// determinant and cofactors are short in four pairwise products of these.
template <class T, Storage S>
struct Minors {
    template <Side V, Order O>
    constexpr explicit Minors(const Matrix<T, 4, 4, V, O, S>& m) noexcept
        : ab(cross(m.row(0).xyz(), m.row(1).xyz())),
          cd(cross(m.row(2).xyz(), m.row(3).xyz())),
          ay_bx(m.row(0).xyz() * m(1, 3) - m.row(1).xyz() * m(0, 3)),
          cw_dz(m.row(2).xyz() * m(3, 3) - m.row(3).xyz() * m(2, 3)) {}

    constexpr T determinant() const noexcept { return dot(ab, cw_dz) + dot(cd, ay_bx); }

    Vector<T, 3, S> ab, cd, ay_bx, cw_dz;
};

}  // namespace detail

template <class T, Side V, Order O, Storage S>
constexpr T determinant(const Matrix<T, 4, 4, V, O, S>& m) noexcept {
    return detail::Minors<T, S>(m).determinant();
}

/// Nothing if the matrix is singular.
template <class T, Side V, Order O, Storage S>
constexpr std::optional<Matrix<T, 4, 4, V, O, S>> try_inverse(
    const Matrix<T, 4, 4, V, O, S>& m) noexcept {
    const detail::Minors<T, S> minors(m);
    const T factor = 1 / minors.determinant();
    if (factor == 0 || !scalar::is_finite(factor)) return std::nullopt;
    const auto column = [&](int other, const auto& mixed, const auto& crossed, T sign) {
        const auto row = m.row(other);
        return extend(cross(row.xyz(), mixed) + crossed * row.w, -dot(row.xyz(), crossed)) * sign;
    };
    return transpose(Matrix<T, 4, 4, V, O, S>::from_rows(
        column(1, minors.cw_dz, minors.cd, factor), column(0, minors.cw_dz, minors.cd, -factor),
        column(3, minors.ay_bx, minors.ab, factor), column(2, minors.ay_bx, minors.ab, -factor)));
}

/// A singular projection gives the zero matrix, from which `divided()` yields no points.
template <class From, class To, class T, Side V>
constexpr Projection<To, From, T, V> inverse(const Projection<From, To, T, V>& forward) noexcept {
    return {try_inverse(forward.rows).value_or(Matrix<T, 4, 4>{})};
}

/// An `Affine`, since a scale after a rotation is no `Placement`.
template <class From, class To, class T, Side V>
constexpr Affine<To, From, T, V> inverse(const Placement<From, To, T, V>& placement) noexcept {
    return inverse(to_affine(placement));
}

}  // namespace vergence
