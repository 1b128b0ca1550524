// Inverses of 2x2 and 4x4 matrices, and of the transforms that need them.
#pragma once

#include <vergence/math/transform.hpp>

namespace vergence {
namespace detail {

/// A 4x4 matrix as the 2x2 blocks `a b` over `c d`, each row by row in one register. Below, `#`
/// marks the adjugate, which is the inverse times the determinant.
template <class T>
struct Blocks {
    using L = Lanes<T>;

    constexpr Blocks(L row0, L row1, L row2, L row3) noexcept
        : a(shuffle<0, 1, 4, 5>(row0, row1)),
          b(shuffle<2, 3, 6, 7>(row0, row1)),
          c(shuffle<0, 1, 4, 5>(row2, row3)),
          d(shuffle<2, 3, 6, 7>(row2, row3)),
          minors(shuffle<0, 2, 4, 6>(row0, row2) * shuffle<1, 3, 5, 7>(row1, row3) -
                 shuffle<1, 3, 5, 7>(row0, row2) * shuffle<0, 2, 4, 6>(row1, row3)),
          a_b(adjugate_times(a, b)),
          d_c(adjugate_times(d, c)) {}

    template <Side V, Order O, Storage S>
    constexpr explicit Blocks(const Matrix<T, 4, 4, V, O, S>& m) noexcept
        : Blocks(to_lanes(m.row(0)), to_lanes(m.row(1)), to_lanes(m.row(2)), to_lanes(m.row(3))) {}

    static constexpr L times(L p, L q) noexcept {
        return p * swizzle<0, 3, 0, 3>(q) + swizzle<1, 0, 3, 2>(p) * swizzle<2, 1, 2, 1>(q);
    }
    static constexpr L adjugate_times(L p, L q) noexcept {
        return swizzle<3, 3, 0, 0>(p) * q - swizzle<1, 1, 2, 2>(p) * swizzle<2, 3, 0, 1>(q);
    }
    static constexpr L times_adjugate(L p, L q) noexcept {
        return p * swizzle<3, 0, 3, 0>(q) - swizzle<1, 0, 3, 2>(p) * swizzle<2, 1, 2, 1>(q);
    }

    /// Four terms that add up to the determinant, `|a||d| + |b||c| - trace(a#b d#c)`.
    constexpr L terms() const noexcept {
        return shuffle<0, 1, 4, 4>(minors * swizzle<3, 2, 1, 0>(minors), L{}) -
               a_b * swizzle<0, 2, 1, 3>(d_c);
    }

    L a, b, c, d;
    L minors;    ///< The blocks' determinants.
    L a_b, d_c;  ///< `a#b` and `d#c`.
};

/// Leaves `result` alone if there is no inverse.
template <class T, Side V, Order O, Storage S>
constexpr bool invert(const Matrix<T, 4, 4, V, O, S>& m,
                      Matrix<T, 4, 4, V, O, S>& result) noexcept {
    using Row = Vector<T, 4, S>;
    Blocks<T> blocks(m);
    const auto& [a, b, c, d, minors, a_b, d_c] = blocks;
    // The adjugates of the inverse's blocks, times the determinant.
    auto x = a * spread<3>(minors) - blocks.times(b, d_c);
    auto y = c * spread<1>(minors) - blocks.times_adjugate(d, a_b);
    auto z = b * spread<2>(minors) - blocks.times_adjugate(a, d_c);
    auto w = d * spread<0>(minors) - blocks.times(c, a_b);
    const auto terms = blocks.terms();
    const T volume = from_lanes<Row>(total(terms)).x;
    // The product with zero carries any overflow into the test, as a NaN.
    const auto sizes = total(magnitudes(terms) + ((x + y) + (z + w)) * Lanes<T>{});
    if (is_lost_in_rounding(volume, from_lanes<Row>(sizes).x)) return false;

    const auto factors = Lanes<T>{1, -1, -1, 1} / volume;

    x = x * factors;
    y = y * factors;
    z = z * factors;
    w = w * factors;
    result.set_row(0, from_lanes<Row>(shuffle<3, 1, 7, 5>(x, y)));
    result.set_row(1, from_lanes<Row>(shuffle<2, 0, 6, 4>(x, y)));
    result.set_row(2, from_lanes<Row>(shuffle<3, 1, 7, 5>(z, w)));
    result.set_row(3, from_lanes<Row>(shuffle<2, 0, 6, 4>(z, w)));
    return true;
}

}  // namespace detail

template <class T, Side V, Order O, Storage S>
constexpr T determinant(const Matrix<T, 2, 2, V, O, S>& m) noexcept {
    return m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0);
}

template <class T, Side V, Order O, Storage S>
constexpr T determinant(const Matrix<T, 4, 4, V, O, S>& m) noexcept {
    return detail::from_lanes<Vector<T, 4>>(detail::total(detail::Blocks<T>(m).terms())).x;
}

/// Nothing if the matrix is singular, as for 3x3.
template <class T, Side V, Order O, Storage S>
constexpr std::optional<Matrix<T, 2, 2, V, O, S>> try_inverse(
    const Matrix<T, 2, 2, V, O, S>& m) noexcept {
    const T area = determinant(m);
    if (detail::is_lost_in_rounding(area, scalar::abs(m(0, 0) * m(1, 1)))) return std::nullopt;
    const auto top = Vector<T, 2, S>{m(1, 1), -m(0, 1)} / area;
    const auto bottom = Vector<T, 2, S>{-m(1, 0), m(0, 0)} / area;
    if (!is_finite(top + bottom)) return std::nullopt;
    return Matrix<T, 2, 2, V, O, S>::from_rows(top, bottom);
}

/// Nothing if the matrix is singular, as for 3x3.
template <class T, Side V, Order O, Storage S>
constexpr std::optional<Matrix<T, 4, 4, V, O, S>> try_inverse(
    const Matrix<T, 4, 4, V, O, S>& m) noexcept {
    Matrix<T, 4, 4, V, O, S> result;
    return detail::invert(m, result) ? std::optional(result) : std::nullopt;
}

/// A singular projection gives the zero matrix, from which `divided()` yields no points.
template <class From, class To, class T, Side V>
constexpr Projection<To, From, T, V> inverse(const Projection<From, To, T, V>& forward) noexcept {
    Projection<To, From, T, V> back{{}};
    detail::invert(forward.rows, back.rows);
    return back;
}

/// An `Affine`, since a scale after a rotation is no `Placement`.
template <class From, class To, class T, Side V>
constexpr Affine<To, From, T, V> inverse(const Placement<From, To, T, V>& placement) noexcept {
    return inverse(to_affine(placement));
}

/// Nothing where `inverse` would fall back on the zero matrix.
template <AnyTransform X>
constexpr auto try_inverse(const X& transform) noexcept {
    const auto back = inverse(transform);
    const auto rows = to_projection(back).rows;
    return rows.row(0) == decltype(rows.row(0)){} ? std::nullopt : std::optional(back);
}

}  // namespace vergence
