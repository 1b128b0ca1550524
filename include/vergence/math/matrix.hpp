// Matrices whose type says which side vectors go on and how the elements are stored.
#pragma once

#include <optional>

#include <vergence/math/lane_pair.hpp>

namespace vergence {

enum class Side : unsigned char {
    row,     ///< `v * M`; `a * b` applies `a` first.
    column,  ///< `M * v`; `a * b` applies `b` first.
};

enum class Order : unsigned char { row_major, column_major };

/// Zero unless given elements.
template <class T, int Rows, int Columns, Side VectorSide = Side::row,
          Order StorageOrder = Order::row_major, Storage S = Storage::packed>
class Matrix {
public:
    using Scalar = T;
    using Row = Vector<T, Columns, S>;
    using Column = Vector<T, Rows, S>;

    static constexpr int row_count = Rows;
    static constexpr int column_count = Columns;
    static constexpr Side side = VectorSide;

    constexpr Matrix() noexcept = default;

    template <class OtherT, int R, int C, Side V, Order O, Storage OtherS>
    constexpr Matrix(const Matrix<OtherT, R, C, V, O, OtherS>& /*other*/) noexcept {
        static_assert(detail::never<OtherT>,
                      "these matrices differ in their conventions: write matrix_cast<Target>(m)");
    }

    /// The rows from top to bottom, whatever the storage order.
    template <class... RowTypes>
        requires(sizeof...(RowTypes) == Rows)
    static constexpr Matrix from_rows(const RowTypes&... rows) noexcept {
        Matrix matrix;
        int index = 0;
        (matrix.set_row(index++, rows), ...);
        return matrix;
    }

    static constexpr Matrix identity() noexcept {
        Matrix matrix;
        for (int i = 0; i < scalar::min(Rows, Columns); ++i) matrix(i, i) = 1;
        return matrix;
    }

    constexpr T& operator()(int row, int column) noexcept {
        return by_rows ? stripes_[row][column] : stripes_[column][row];
    }
    constexpr T operator()(int row, int column) const noexcept {
        return by_rows ? stripes_[row][column] : stripes_[column][row];
    }

    template <class Index>
    constexpr Row operator[](Index /*index*/) const noexcept {
        static_assert(detail::never<Index>,
                      "m[i] would depend on the storage order: write m(row, column)");
        return {};
    }

    constexpr Row row(int index) const noexcept {
        if constexpr (by_rows) {
            return detail::load_whole(stripes_[index]);
        } else {
            return detail::generate<T, Columns, S>([&](int i) { return stripes_[i][index]; });
        }
    }
    constexpr Column column(int index) const noexcept {
        return detail::generate<T, Rows, S>([&](int i) { return (*this)(i, index); });
    }
    constexpr void set_row(int index, const Row& values) noexcept {
        if constexpr (by_rows) {
            detail::store_whole(stripes_[index], values);
        } else {
            for (int i = 0; i < Columns; ++i) stripes_[i][index] = values[i];
        }
    }

    /// The elements in the storage order, for a graphics API. With `Storage::registers`, three are
    /// padded to four.
    const T* data() const noexcept { return &stripes_[0].x; }

    friend constexpr bool operator==(const Matrix&, const Matrix&) = default;

private:
    static constexpr bool by_rows = StorageOrder == Order::row_major;
    std::conditional_t<by_rows, Row, Column> stripes_[by_rows ? Rows : Columns]{};
};

using Mat2 = Matrix<float, 2, 2>;
using Mat3 = Matrix<float, 3, 3>;
using Mat4 = Matrix<float, 4, 4>;

namespace detail {

template <class AnyMatrix>
constexpr auto row_lanes(const AnyMatrix& m, int row) noexcept {
    return to_lanes(m.row(row));
}

/// Sets rows `first` and `first + 1`.
template <class T, Side V, Order O, Storage S, class Pair>
constexpr void set_rows(Matrix<T, 4, 4, V, O, S>& m, int first, const Pair& rows) noexcept {
#ifdef VERGENCE_HAS_LANES
    if constexpr (O == Order::row_major && !std::is_class_v<Pair>) {
        if (!std::is_constant_evaluated()) {
            __builtin_memcpy(reinterpret_cast<T*>(&m) + 4 * first, &rows, sizeof rows);
            return;
        }
    }
#endif
    m.set_row(first, from_lanes<Vector<T, 4, S>>(low_half(rows)));
    m.set_row(first + 1, from_lanes<Vector<T, 4, S>>(high_half(rows)));
}

/// `a`, `b`, `c` and `d`, each weighted by one lane of `weights`, summed.
template <class L>
constexpr L mix_lanes(const L& weights, const L& a, const L& b, const L& c, const L& d) noexcept {
    return (a * swizzle<0, 0, 0, 0>(weights) + b * swizzle<1, 1, 1, 1>(weights)) +
           (c * swizzle<2, 2, 2, 2>(weights) + d * swizzle<3, 3, 3, 3>(weights));
}

/// The rows of `m`, each weighted by one element of `weights`, summed.
template <class Weights, class T, int R, int C, Side V, Order O, Storage S>
constexpr Vector<T, C, S> mix_rows(const Weights& weights,
                                   const Matrix<T, R, C, V, O, S>& m) noexcept {
    if constexpr (R == 4 && C == 4) {
        return from_lanes<Vector<T, C, S>>(mix_lanes(
            to_lanes(weights), row_lanes(m, 0), row_lanes(m, 1), row_lanes(m, 2), row_lanes(m, 3)));
    } else {
        Vector<T, C, S> sum = m.row(0) * weights.x + m.row(1) * weights.y;
        if constexpr (R > 2) sum += m.row(2) * weights.z;
        if constexpr (R > 3) sum += m.row(3) * weights.w;
        return sum;
    }
}

/// The matrix whose row `i` is `row(i)`, with no loop left for the optimiser to unroll.
template <class Result, class Function>
constexpr Result generate_rows(Function row) noexcept {
    if constexpr (Result::row_count == 2) {
        return Result::from_rows(row(0), row(1));
    } else if constexpr (Result::row_count == 3) {
        return Result::from_rows(row(0), row(1), row(2));
    } else {
        return Result::from_rows(row(0), row(1), row(2), row(3));
    }
}

/// Whether a determinant is out of range, or no more than the rounding error of terms whose
/// magnitudes add up to `terms`.
template <class T>
constexpr bool is_lost_in_rounding(T determinant, T terms) noexcept {
    using Limits = std::numeric_limits<T>;
    return !(scalar::abs(determinant) > terms * (4 * Limits::epsilon()) + Limits::min());
}

}  // namespace detail

template <class T, int N, int R, int C, Side V, Order O, Storage S>
constexpr Vector<T, C, S> operator*(const Vector<T, N, S>& v,
                                    const Matrix<T, R, C, V, O, S>& m) noexcept {
    static_assert(V == Side::row, "this matrix is for column vectors: write matrix * vector");
    static_assert(
        N == R, "the vector's size does not fit the matrix: extend a point by 1, a direction by 0");
    return detail::mix_rows(v, m);
}

template <class T, int N, int R, int C, Side V, Order O, Storage S>
constexpr Vector<T, R, S> operator*(const Matrix<T, R, C, V, O, S>& m,
                                    const Vector<T, N, S>& v) noexcept {
    static_assert(V == Side::column, "this matrix is for row vectors: write vector * matrix");
    static_assert(
        N == C, "the vector's size does not fit the matrix: extend a point by 1, a direction by 0");
    return detail::generate<T, R, S>([&](int i) { return dot(m.row(i), v); });
}

template <class T, int R, int K, int OtherK, int C, Side V, Side OtherV, Order O, Order OtherO,
          Storage S>
constexpr Matrix<T, R, C, V, O, S> operator*(
    const Matrix<T, R, K, V, O, S>& a, const Matrix<T, OtherK, C, OtherV, OtherO, S>& b) noexcept {
    static_assert(V == OtherV, "one matrix is for row vectors and the other for column vectors");
    static_assert(K == OtherK, "the left matrix needs as many columns as the right one has rows");
    if constexpr (R == 4 && K == 4 && OtherK == 4 && C == 4) {
        using namespace detail;
        const auto b0 = twice(row_lanes(b, 0)), b1 = twice(row_lanes(b, 1));
        const auto b2 = twice(row_lanes(b, 2)), b3 = twice(row_lanes(b, 3));
        Matrix<T, R, C, V, O, S> product;
        set_rows(product, 0, mix_lanes(pair_of(row_lanes(a, 0), row_lanes(a, 1)), b0, b1, b2, b3));
        set_rows(product, 2, mix_lanes(pair_of(row_lanes(a, 2), row_lanes(a, 3)), b0, b1, b2, b3));
        return product;
    } else {
        return detail::generate_rows<Matrix<T, R, C, V, O, S>>(
            [&](int i) { return detail::mix_rows(a.row(i), b); });
    }
}

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Matrix<T, R, C, V, O, S> operator*(const Matrix<T, R, C, V, O, S>& m,
                                             detail::Exactly<T> factor) noexcept {
    return detail::generate_rows<Matrix<T, R, C, V, O, S>>(
        [&](int i) { return m.row(i) * factor; });
}

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Matrix<T, R, C, V, O, S> operator+(const Matrix<T, R, C, V, O, S>& a,
                                             const Matrix<T, R, C, V, O, S>& b) noexcept {
    return detail::generate_rows<Matrix<T, R, C, V, O, S>>(
        [&](int i) { return a.row(i) + b.row(i); });
}

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Matrix<T, R, C, V, O, S> operator-(const Matrix<T, R, C, V, O, S>& a,
                                             const Matrix<T, R, C, V, O, S>& b) noexcept {
    return a + b * -1;
}

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Matrix<T, C, R, V, O, S> transpose(const Matrix<T, R, C, V, O, S>& m) noexcept {
    return detail::generate_rows<Matrix<T, C, R, V, O, S>>([&](int i) { return m.column(i); });
}

template <class T, Side V, Order O, Storage S>
constexpr T determinant(const Matrix<T, 3, 3, V, O, S>& m) noexcept {
    return dot(m.row(0), cross(m.row(1), m.row(2)));
}

/// The inverse transpose times the determinant. It exists for every matrix.
template <class T, Side V, Order O, Storage S>
constexpr Matrix<T, 3, 3, V, O, S> cofactors(const Matrix<T, 3, 3, V, O, S>& m) noexcept {
    return Matrix<T, 3, 3, V, O, S>::from_rows(cross(m.row(1), m.row(2)), cross(m.row(2), m.row(0)),
                                               cross(m.row(0), m.row(1)));
}

/// Nothing if the matrix is singular: its determinant is zero to within rounding, or it or the
/// inverse is beyond the range of `T`.
template <class T, Side V, Order O, Storage S>
constexpr std::optional<Matrix<T, 3, 3, V, O, S>> try_inverse(
    const Matrix<T, 3, 3, V, O, S>& m) noexcept {
    const auto magnitudes = [&](int row) {
        return detail::generate<T, 3, S>([&](int i) { return scalar::abs(m(row, i)); });
    };
    const auto b = magnitudes(1), c = magnitudes(2);
    const T terms =
        dot(magnitudes(0), {b.y * c.z + b.z * c.y, b.z * c.x + b.x * c.z, b.x * c.y + b.y * c.x});
    const T volume = determinant(m);
    if (detail::is_lost_in_rounding(volume, terms)) return std::nullopt;
    const auto result = transpose(cofactors(m)) * (1 / volume);
    if (!is_finite(result.row(0) + result.row(1) + result.row(2))) return std::nullopt;
    return result;
}

}  // namespace vergence
