// Scalar functions that also work in constant expressions, where <cmath> may not.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

namespace vergence {

template <class T = float>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

template <class T = float>
inline constexpr T infinity = std::numeric_limits<T>::infinity();

namespace scalar {

template <class T>
constexpr T abs(T x) noexcept {
    if constexpr (std::is_floating_point_v<T>) {
        // One instruction, where the comparison below may become a branch.
        if (!std::is_constant_evaluated()) return std::fabs(x);
    }
    return x < 0 ? -x : x;
}

template <class T>
constexpr T min(T a, T b) noexcept {
    return b < a ? b : a;
}

template <class T>
constexpr T max(T a, T b) noexcept {
    return a < b ? b : a;
}

template <class T>
constexpr T clamp(T x, T low, T high) noexcept {
    return min(max(x, low), high);
}

template <class T>
constexpr bool is_finite(T x) noexcept {
    return abs(x) < infinity<T>;
}

/// `x` must not be negative.
template <class T>
constexpr T sqrt(T x) noexcept {
    if (!std::is_constant_evaluated()) return std::sqrt(x);
    if (x == 0 || !is_finite(x)) return x;
    // Newton's iteration falls towards the root from above, until rounding stops it.
    double root = max<double>(x, 1);
    while (true) {
        const double next = (root + x / root) / 2;
        if (next >= root) return static_cast<T>(root);
        root = next;
    }
}

template <class T>
constexpr T sin(T radians) noexcept {
    if (!std::is_constant_evaluated()) return std::sin(radians);
    const double turn = 2 * pi<double>;
    const double x = radians - turn * static_cast<double>(static_cast<long long>(radians / turn));
    double sum = 0;
    double term = x;
    for (int n = 2; n < 50; n += 2) {
        sum += term;
        term *= -x * x / (n * (n + 1));
    }
    return static_cast<T>(sum);
}

template <class T>
constexpr T cos(T radians) noexcept {
    if (!std::is_constant_evaluated()) return std::cos(radians);
    return static_cast<T>(sin(radians + pi<double> / 2));
}

}  // namespace scalar

namespace detail {

/// Delays a `static_assert` until its template is used.
template <class...>
inline constexpr bool never = false;

/// A number's bits, which are in the same order as numbers from 0 up, and negative for a minus
/// sign. Comparing them leaves the floating-point units to other work.
template <class T>
constexpr auto bits_of(T x) noexcept {
    return __builtin_bit_cast(std::conditional_t < sizeof(T) == sizeof(int), int, long long >, x);
}

/// Whether `x` is above zero and below infinity.
template <class T>
constexpr bool is_finite_and_positive(T x) noexcept {
    return bits_of(x) > 0 && bits_of(x) < bits_of(infinity<T>);
}

/// Keeps a parameter out of deduction, so that `vector * 2` works.
template <class T>
using Exactly = std::type_identity_t<T>;

}  // namespace detail
}  // namespace vergence
