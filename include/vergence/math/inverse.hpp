// Inverses of 2x2 and 4x4 matrices, and of the transforms that need them.
#pragma once

#include <vergence/math/transform.hpp>

namespace vergence {
namespace detail {

/// The inverse of a 4x4 matrix times its determinant, by Laplace's expansion: each cofactor of the
/// upper two rows is three of their elements times three 2x2 minors of the lower two, and the other
/// way round. The upper rows are in the low half of each pair. Minors are named by their columns.
template <class T, class Pair>
struct Adjugate {
    /// From rows 0 and 2, and rows 1 and 3.
    constexpr Adjugate(const Pair& even, const Pair& odd) noexcept
        : left(shuffle<0, 1, 4, 5>(even, odd)), right(shuffle<2, 3, 6, 7>(even, odd)) {
        const Pair left_across = swizzle<1, 0, 3, 2>(left), right_down = swizzle<2, 3, 0, 1>(right);
        const Pair p = even * swizzle<1, 0, 3, 2>(odd);
        const Pair q = left * right_down, r = left_across * right_down;
        const Pair xy_yx_zw_wz = swap_halves(p - swizzle<1, 0, 3, 2>(p));
        const Pair xz_yw_zx_wy = swap_halves(q - swizzle<2, 3, 0, 1>(q));
        const Pair yz_xw_zy_wx = swap_halves(r - swizzle<2, 3, 0, 1>(r));
        top = (left * swizzle<2, 3, 3, 2>(xy_yx_zw_wz) + swizzle<1, 0, 3, 2>(right) * xz_yw_zx_wy) -
              right * swizzle<1, 0, 3, 2>(yz_xw_zy_wx);
        bottom = (right * swizzle<0, 1, 1, 0>(xy_yx_zw_wz) - left_across * xz_yw_zx_wy) +
                 left * yz_xw_zy_wx;
    }

    /// In every lane.
    constexpr Lanes<T> determinant() const noexcept {
        const auto terms = swizzle<3, 2, 1, 0>(low_half(left)) * low_half(top) +
                           swizzle<3, 2, 1, 0>(low_half(right)) * low_half(bottom);
        return spread<0>(terms) + spread<1>(terms);
    }

    /// The sum of the magnitudes of the determinant's 24 terms.
    constexpr T sum_of_terms() const noexcept {
        const Pair a = pair_of(magnitudes(low_half(left)), magnitudes(high_half(left)));
        const Pair b = pair_of(magnitudes(low_half(right)), magnitudes(high_half(right)));
        const auto minors = [](const Pair& p, const Pair& q) {
            return p * swizzle<2, 3, 0, 1>(q) + swizzle<2, 3, 0, 1>(p) * q;
        };
        const Pair a_across = swizzle<1, 0, 3, 2>(a), b_across = swizzle<1, 0, 3, 2>(b);
        const Pair terms = minors(a, a_across) * swap_halves(minors(b, b_across)) +
                           minors(a, b) * swap_halves(minors(a_across, b_across)) +
                           minors(a, b_across) * swap_halves(minors(a_across, b));
        return first_lane<T>(low_half(terms) + high_half(terms));
    }

    /// The product of the rows' squared lengths.
    constexpr T squared_lengths() const noexcept {
        const Pair halves = left * left + right * right;
        const Pair rows = halves + swizzle<1, 0, 3, 2>(halves);
        const auto products = low_half(rows) * high_half(rows);
        return first_lane<T>(products * swizzle<2, 3, 0, 1>(products));
    }

    Pair left, right;      ///< The matrix's 2x2 blocks, row by row.
    Pair top{}, bottom{};  ///< The cofactors of `left` and `right`, each block back to front.
};

template <class T, class Pair>
constexpr Adjugate<T, Pair> adjugate(const Pair& even, const Pair& odd) noexcept {
    return {even, odd};
}

/// The exact test, for the few matrices that the quick one leaves in doubt.
template <class T, Side V, Order O, Storage S>
#ifdef __GNUC__
[[gnu::noinline]]
#endif
constexpr bool has_inverse(const Matrix<T, 4, 4, V, O, S>& m) noexcept {
    const auto parts = adjugate<T>(pair_of(row_lanes(m, 0), row_lanes(m, 2)),
                                   pair_of(row_lanes(m, 1), row_lanes(m, 3)));
    const T volume = first_lane<T>(parts.determinant());
    if (is_lost_in_rounding(volume, parts.sum_of_terms())) return false;
    const auto top = low_half(parts.top) / volume + high_half(parts.top) / volume;
    const auto bottom = low_half(parts.bottom) / volume + high_half(parts.bottom) / volume;
    return scalar::is_finite(first_lane<T>(total(top + bottom)));
}

/// Leaves `result` alone if there is no inverse.
template <class T, Side V, Order O, Storage S>
constexpr bool invert(const Matrix<T, 4, 4, V, O, S>& m,
                      Matrix<T, 4, 4, V, O, S>& result) noexcept {
    const auto parts = adjugate<T>(pair_of(row_lanes(m, 0), row_lanes(m, 2)),
                                   pair_of(row_lanes(m, 1), row_lanes(m, 3)));
    const auto volumes = parts.determinant();
    // The product of the rows' lengths is at least two thirds of `sum_of_terms`, and it bounds the
    // cofactors too.
    constexpr T rounding = 8 * std::numeric_limits<T>::epsilon();
    const T doubt = parts.squared_lengths() * (rounding * rounding);
    const T square = first_lane<T>(volumes * volumes);
    if (!is_finite_and_positive(doubt) || bits_of(square) <= bits_of(doubt)) [[unlikely]] {
        if (!has_inverse(m)) return false;
    }
    const auto factors = quotients(Lanes<T>{1, 1, 1, 1}, volumes);
    set_rows(result, 0, odds_then_evens(parts.top) * pair_of(factors, factors));
    set_rows(result, 2, odds_then_evens(parts.bottom) * pair_of(factors, factors));
    return true;
}

}  // namespace detail

template <class T, Side V, Order O, Storage S>
constexpr T determinant(const Matrix<T, 2, 2, V, O, S>& m) noexcept {
    return m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0);
}

template <class T, Side V, Order O, Storage S>
constexpr T determinant(const Matrix<T, 4, 4, V, O, S>& m) noexcept {
    using namespace detail;
    const auto parts = adjugate<T>(pair_of(row_lanes(m, 0), row_lanes(m, 2)),
                                   pair_of(row_lanes(m, 1), row_lanes(m, 3)));
    return first_lane<T>(parts.determinant());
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
