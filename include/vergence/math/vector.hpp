// Vectors of two to four numbers, with no space attached.
#pragma once

#include <cstddef>

#include <vergence/math/scalar.hpp>

namespace vergence {

enum class Storage : unsigned char {
    packed,     ///< No padding: the layout of vertex buffers and files.
    registers,  ///< Padded and aligned, so that one instruction loads a vector register.
};

namespace detail {

template <class T, int N, Storage S>
inline constexpr std::size_t alignment =
    S == Storage::packed ? alignof(T) : sizeof(T) * (N == 2 ? 2 : 4);

}  // namespace detail

template <class T, int N, Storage S = Storage::packed>
struct Vector {
    static_assert(detail::never<T>, "a vector has 2, 3 or 4 elements");
};

template <class T, Storage S>
struct alignas(detail::alignment<T, 2, S>) Vector<T, 2, S> {
    T x{}, y{};

    constexpr T& operator[](int i) noexcept { return i == 0 ? x : y; }
    constexpr T operator[](int i) const noexcept { return i == 0 ? x : y; }
    friend constexpr bool operator==(const Vector&, const Vector&) = default;
};

template <class T, Storage S>
struct alignas(detail::alignment<T, 3, S>) Vector<T, 3, S> {
    T x{}, y{}, z{};

    constexpr T& operator[](int i) noexcept { return i == 0 ? x : i == 1 ? y : z; }
    constexpr T operator[](int i) const noexcept { return i == 0 ? x : i == 1 ? y : z; }
    friend constexpr bool operator==(const Vector&, const Vector&) = default;
};

template <class T, Storage S>
struct alignas(detail::alignment<T, 4, S>) Vector<T, 4, S> {
    T x{}, y{}, z{}, w{};

    constexpr T& operator[](int i) noexcept { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    constexpr T operator[](int i) const noexcept {
        return i == 0 ? x : i == 1 ? y : i == 2 ? z : w;
    }
    constexpr Vector<T, 3, S> xyz() const noexcept { return {x, y, z}; }
    friend constexpr bool operator==(const Vector&, const Vector&) = default;
};

using Vec2 = Vector<float, 2>;
using Vec3 = Vector<float, 3>;
using Vec4 = Vector<float, 4>;

namespace detail {

/// The vector whose element `i` is `element(i)`, with no loop left for the optimiser to unroll.
template <class T, int N, Storage S, class Function>
constexpr Vector<T, N, S> generate(Function element) noexcept {
    if constexpr (N == 2) {
        return {element(0), element(1)};
    } else if constexpr (N == 3) {
        return {element(0), element(1), element(2)};
    } else {
        return {element(0), element(1), element(2), element(3)};
    }
}

}  // namespace detail

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator+(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::generate<T, N, S>([&](int i) { return a[i] + b[i]; });
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator-(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::generate<T, N, S>([&](int i) { return a[i] - b[i]; });
}

/// Element by element.
template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator*(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::generate<T, N, S>([&](int i) { return a[i] * b[i]; });
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator*(const Vector<T, N, S>& v, detail::Exactly<T> factor) noexcept {
    return detail::generate<T, N, S>([&](int i) { return v[i] * factor; });
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator*(detail::Exactly<T> factor, const Vector<T, N, S>& v) noexcept {
    return v * factor;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator/(const Vector<T, N, S>& v, detail::Exactly<T> divisor) noexcept {
    return detail::generate<T, N, S>([&](int i) { return v[i] / divisor; });
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator-(const Vector<T, N, S>& v) noexcept {
    return detail::generate<T, N, S>([&](int i) { return -v[i]; });
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S>& operator+=(Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return a = a + b;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S>& operator-=(Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return a = a - b;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> min(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::generate<T, N, S>([&](int i) { return scalar::min(a[i], b[i]); });
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> max(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::generate<T, N, S>([&](int i) { return scalar::max(a[i], b[i]); });
}

template <class T, int N, Storage S>
constexpr T dot(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    T sum = a.x * b.x + a.y * b.y;
    if constexpr (N > 2) sum += a.z * b.z;
    if constexpr (N > 3) sum += a.w * b.w;
    return sum;
}

template <class T, Storage S>
constexpr Vector<T, 3, S> cross(const Vector<T, 3, S>& a, const Vector<T, 3, S>& b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T, int N, Storage S>
constexpr T length(const Vector<T, N, S>& v) noexcept {
    return scalar::sqrt(dot(v, v));
}

/// The zero vector has no direction, and stays zero.
template <class T, int N, Storage S>
constexpr Vector<T, N, S> normalize(const Vector<T, N, S>& v) noexcept {
    const T size = length(v);
    return size > 0 ? v / size : Vector<T, N, S>{};
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> lerp(const Vector<T, N, S>& a, const Vector<T, N, S>& b,
                               detail::Exactly<T> t) noexcept {
    return a + (b - a) * t;
}

template <class T, int N, Storage S>
constexpr bool is_finite(const Vector<T, N, S>& v) noexcept {
    for (int i = 0; i < N; ++i) {
        if (!scalar::is_finite(v[i])) return false;
    }
    return true;
}

/// `v` with one more element: 1 for a point, 0 for a direction.
template <class T, int N, Storage S>
constexpr Vector<T, N + 1, S> extend(const Vector<T, N, S>& v, detail::Exactly<T> last) noexcept {
    return detail::generate<T, N + 1, S>([&](int i) { return i < N ? v[i] : last; });
}

}  // namespace vergence
