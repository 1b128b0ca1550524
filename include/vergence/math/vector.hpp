// Vectors of two to four numbers, with no space attached.
#pragma once

#include <cstddef>

#include <vergence/math/scalar.hpp>

#if defined(__clang__) ? __clang_major__ >= 19 : __GNUC__ >= 12
#define VERGENCE_HAS_LANES
#endif

namespace vergence {

enum class Storage : unsigned char {
    packed,     ///< No padding: the layout of vertex buffers and files.
    registers,  ///< Padded and aligned, so that one instruction loads a vector register.
};

namespace detail {

#ifdef VERGENCE_HAS_LANES
using FloatLanes [[gnu::vector_size(16)]] = float;
#endif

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

/// `function` on the x of each vector, then on each y, and so on. With no index to fold away, it is
/// small enough for every compiler to inline.
template <class Function, class T, int N, Storage S, class... More>
constexpr Vector<T, N, S> map(Function function, const Vector<T, N, S>& v,
                              const More&... more) noexcept {
    Vector<T, N, S> result{function(v.x, more.x...), function(v.y, more.y...)};
    if constexpr (N > 2) result.z = function(v.z, more.z...);
    if constexpr (N > 3) result.w = function(v.w, more.w...);
    return result;
}

}  // namespace detail

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator+(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::map([](T p, T q) { return p + q; }, a, b);
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator-(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::map([](T p, T q) { return p - q; }, a, b);
}

/// Element by element.
template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator*(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::map([](T p, T q) { return p * q; }, a, b);
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator*(const Vector<T, N, S>& v, detail::Exactly<T> factor) noexcept {
    return detail::map([=](T element) { return element * factor; }, v);
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator*(detail::Exactly<T> factor, const Vector<T, N, S>& v) noexcept {
    return v * factor;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator/(const Vector<T, N, S>& v, detail::Exactly<T> divisor) noexcept {
    return detail::map([=](T element) { return element / divisor; }, v);
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> operator-(const Vector<T, N, S>& v) noexcept {
    return detail::map([](T element) { return -element; }, v);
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
constexpr Vector<T, N, S>& operator*=(Vector<T, N, S>& v, detail::Exactly<T> factor) noexcept {
    return v = v * factor;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S>& operator/=(Vector<T, N, S>& v, detail::Exactly<T> divisor) noexcept {
    return v = v / divisor;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> min(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::map([](T p, T q) { return scalar::min(p, q); }, a, b);
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> max(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    return detail::map([](T p, T q) { return scalar::max(p, q); }, a, b);
}

template <class T, int N, Storage S>
constexpr T dot(const Vector<T, N, S>& a, const Vector<T, N, S>& b) noexcept {
    T sum = a.x * b.x + a.y * b.y;
    if constexpr (N > 2) sum += a.z * b.z;
    if constexpr (N > 3) sum += a.w * b.w;
    return sum;
}

/// The signed area of their parallelogram: positive if `b` lies from `a` as y does from x.
template <class T, Storage S>
constexpr T cross(const Vector<T, 2, S>& a, const Vector<T, 2, S>& b) noexcept {
    return a.x * b.y - a.y * b.x;
}

template <class T, Storage S>
constexpr Vector<T, 3, S> cross(const Vector<T, 3, S>& a, const Vector<T, 3, S>& b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T, int N, Storage S>
constexpr bool is_finite(const Vector<T, N, S>& v) noexcept {
    for (int i = 0; i < N; ++i) {
        if (!scalar::is_finite(v[i])) return false;
    }
    return true;
}

namespace detail {

/// False if a sum of squares has overflowed, or is so small that it has lost digits.
template <class T>
constexpr bool is_sound_square(T square) noexcept {
    using Limits = std::numeric_limits<T>;
    return square >= Limits::min() / Limits::epsilon() && square <= Limits::max();
}

/// `v / divisor` in one instruction, where three elements would otherwise take two.
template <class T, int N, Storage S>
constexpr Vector<T, N, S> divide_at_once(const Vector<T, N, S>& v, T divisor) noexcept {
#ifdef VERGENCE_HAS_LANES
    if constexpr (N == 3 && std::is_same_v<T, float>) {
        if (!std::is_constant_evaluated()) {
            const FloatLanes lanes = FloatLanes{v.x, v.y, v.z, 0} / divisor;
            return {lanes[0], lanes[1], lanes[2]};
        }
    }
#endif
    return v / divisor;
}

/// The slow way to a direction, which works at any length.
template <class T, int N, Storage S>
constexpr Vector<T, N, S> normalize_extreme(Vector<T, N, S> v) noexcept {
    T largest = 0;
    for (int i = 0; i < N; ++i) largest = scalar::max(largest, scalar::abs(v[i]));
    if (largest == 0 || !is_finite(v)) return {};
    v = v / largest;
    return v / scalar::sqrt(dot(v, v));
}

}  // namespace detail

/// Right even where the square of the length is out of range.
template <class T, int N, Storage S>
constexpr T length(const Vector<T, N, S>& v) noexcept {
    const T square = dot(v, v);
    if (detail::is_sound_square(square)) [[likely]]
        return scalar::sqrt(square);
    return is_finite(v) ? dot(v, detail::normalize_extreme(v)) : square;
}

/// Works at any length. A vector that is zero or not finite has no direction, and gives zero.
template <class T, int N, Storage S>
constexpr Vector<T, N, S> normalize(const Vector<T, N, S>& v) noexcept {
    const T square = dot(v, v);
    if (detail::is_sound_square(square)) [[likely]]
        return detail::divide_at_once(v, scalar::sqrt(square));
    return detail::normalize_extreme(v);
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> lerp(const Vector<T, N, S>& a, const Vector<T, N, S>& b,
                               detail::Exactly<T> t) noexcept {
    return a + (b - a) * t;
}

/// Some unit vector at right angles to `v`, or zero for zero.
template <class T, Storage S>
constexpr Vector<T, 3, S> perpendicular_to(const Vector<T, 3, S>& v) noexcept {
    return normalize(scalar::abs(v.x) > scalar::abs(v.z) ? Vector<T, 3, S>{-v.y, v.x, 0}
                                                         : Vector<T, 3, S>{0, -v.z, v.y});
}

/// `v` with one more element: 1 for a point, 0 for a direction.
template <class T, int N, Storage S>
constexpr Vector<T, N + 1, S> extend(const Vector<T, N, S>& v, detail::Exactly<T> last) noexcept {
    if constexpr (N == 2) {
        return {v.x, v.y, last};
    } else {
        return {v.x, v.y, v.z, last};
    }
}

}  // namespace vergence
