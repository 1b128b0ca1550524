// Matrices whose type says which side vectors go on and how the elements are stored.
#pragma once

#include <optional>

#include <vergence/math/vector.hpp>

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
    using Row = Vector<T, Columns, S>;
    using Column = Vector<T, Rows, S>;

    constexpr Matrix() noexcept = default;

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
        return detail::generate<T, Columns, S>([&](int i) { return (*this)(index, i); });
    }
    constexpr Column column(int index) const noexcept {
        return detail::generate<T, Rows, S>([&](int i) { return (*this)(i, index); });
    }
    constexpr void set_row(int index, const Row& values) noexcept {
        if constexpr (by_rows) {
            stripes_[index] = values;
        } else {
            for (int i = 0; i < Columns; ++i) stripes_[i][index] = values[i];
        }
    }

    friend constexpr bool operator==(const Matrix&, const Matrix&) = default;

private:
    static constexpr bool by_rows = StorageOrder == Order::row_major;
    std::conditional_t<by_rows, Row, Column> stripes_[by_rows ? Rows : Columns]{};
};

using Mat3 = Matrix<float, 3, 3>;
using Mat4 = Matrix<float, 4, 4>;

namespace detail {

/// The rows of `m`, each weighted by one element of `weights`, summed.
template <class Weights, class T, int R, int C, Side V, Order O, Storage S>
constexpr Vector<T, C, S> mix_rows(const Weights& weights,
                                   const Matrix<T, R, C, V, O, S>& m) noexcept {
    Vector<T, C, S> sum = m.row(0) * weights.x + m.row(1) * weights.y;
    if constexpr (R > 2) sum += m.row(2) * weights.z;
    if constexpr (R > 3) sum += m.row(3) * weights.w;
    return sum;
}

}  // namespace detail

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Vector<T, C, S> operator*(const Vector<T, R, S>& v,
                                    const Matrix<T, R, C, V, O, S>& m) noexcept {
    static_assert(V == Side::row, "this matrix is for column vectors: write matrix * vector");
    return detail::mix_rows(v, m);
}

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Vector<T, R, S> operator*(const Matrix<T, R, C, V, O, S>& m,
                                    const Vector<T, C, S>& v) noexcept {
    static_assert(V == Side::column, "this matrix is for row vectors: write vector * matrix");
    return detail::generate<T, R, S>([&](int i) { return dot(m.row(i), v); });
}

template <class T, int R, int K, int C, Side V, Side OtherV, Order O, Storage S>
constexpr Matrix<T, R, C, V, O, S> operator*(const Matrix<T, R, K, V, O, S>& a,
                                             const Matrix<T, K, C, OtherV, O, S>& b) noexcept {
    static_assert(V == OtherV, "one matrix is for row vectors and the other for column vectors");
    Matrix<T, R, C, V, O, S> product;
    for (int i = 0; i < R; ++i) product.set_row(i, detail::mix_rows(a.row(i), b));
    return product;
}

template <class T, int R, int C, Side V, Order O, Storage S>
constexpr Matrix<T, C, R, V, O, S> transpose(const Matrix<T, R, C, V, O, S>& m) noexcept {
    Matrix<T, C, R, V, O, S> result;
    for (int i = 0; i < C; ++i) result.set_row(i, m.column(i));
    return result;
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

/// Nothing if the matrix is singular.
template <class T, Side V, Order O, Storage S>
constexpr std::optional<Matrix<T, 3, 3, V, O, S>> try_inverse(
    const Matrix<T, 3, 3, V, O, S>& m) noexcept {
    const T volume = determinant(m);
    if (!(scalar::abs(volume) >= std::numeric_limits<T>::min())) return std::nullopt;
    auto result = transpose(cofactors(m));
    for (int i = 0; i < 3; ++i) result.set_row(i, result.row(i) / volume);
    return result;
}

}  // namespace vergence
