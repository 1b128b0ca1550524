// Four numbers in one vector register, for the few operations that compilers do not find the
// shuffles for. It needs no intrinsics header, and works in constant expressions.
#pragma once

#include <vergence/math/vector.hpp>

namespace vergence::detail {

template <class T>
struct LanesOf {
    using Type = Vector<T, 4>;
};

/// Elements 0 to 3 are `a`'s, and 4 to 7 are `b`'s.
template <int X, int Y, int Z, int W, class T>
constexpr Vector<T, 4> shuffle(const Vector<T, 4>& a, const Vector<T, 4>& b) noexcept {
    const auto element = [&](int i) { return i < 4 ? a[i] : b[i - 4]; };
    return {element(X), element(Y), element(Z), element(W)};
}

#ifdef VERGENCE_HAS_LANES
template <>
struct LanesOf<float> {
    using Type = FloatLanes;
};

template <int X, int Y, int Z, int W>
constexpr FloatLanes shuffle(FloatLanes a, FloatLanes b) noexcept {
    return __builtin_shufflevector(a, b, X, Y, Z, W);
}
#endif

/// Has `+`, `-` and `*`, and `*` and `/` by a number.
template <class T>
using Lanes = typename LanesOf<T>::Type;

template <int X, int Y, int Z, int W, class L>
constexpr L swizzle(const L& lanes) noexcept {
    return shuffle<X, Y, Z, W>(lanes, lanes);
}

#if defined(VERGENCE_HAS_LANES) && defined(__SSE2__) && !defined(__AVX__)
/// As integers, since SSE's shuffle of floats overwrites its input, which then needs a copy.
template <int X, int Y, int Z, int W>
constexpr FloatLanes swizzle(FloatLanes lanes) noexcept {
    using Bits [[gnu::vector_size(16)]] = int;
    const auto bits = __builtin_bit_cast(Bits, lanes);
    return __builtin_bit_cast(FloatLanes, __builtin_shufflevector(bits, bits, X, Y, Z, W));
}
#endif

template <int I, class L>
constexpr L spread(const L& lanes) noexcept {
    return swizzle<I, I, I, I>(lanes);
}

/// The sum of the four, in each of them.
template <class L>
constexpr L total(const L& lanes) noexcept {
    const L pairs = lanes + swizzle<1, 0, 3, 2>(lanes);
    return pairs + swizzle<2, 3, 0, 1>(pairs);
}

template <class L>
constexpr L quotients(const L& a, const L& b) noexcept {
    if constexpr (std::is_class_v<L>) {
        return map([](auto p, auto q) { return p / q; }, a, b);
    } else {
        return a / b;
    }
}

template <class L>
constexpr L magnitudes(const L& lanes) noexcept {
    if constexpr (std::is_class_v<L>) {
        return max(lanes, -lanes);
    } else {
        // Clang cannot select between registers in a constant expression.
        if (std::is_constant_evaluated())
            return __builtin_bit_cast(L, magnitudes(__builtin_bit_cast(Vec4, lanes)));
        return lanes > -lanes ? lanes : -lanes;
    }
}

/// From anything with `x`, `y`, `z` and, if it has one, `w`.
template <class Value>
constexpr auto to_lanes(const Value& v) noexcept {
    if constexpr (requires { v.w; }) {
        return Lanes<decltype(v.x)>{v.x, v.y, v.z, v.w};
    } else {
        return Lanes<decltype(v.x)>{v.x, v.y, v.z, 0};
    }
}

/// `to_lanes` for four numbers that lie together in memory.
template <class Four>
constexpr auto load_lanes(const Four& four) noexcept {
    return __builtin_bit_cast(Lanes<decltype(four.x)>, four);
}

template <class Value, class L>
constexpr Value from_lanes(const L& lanes) noexcept {
    const auto from = [](const auto& four) {
        if constexpr (requires(Value v) { v.w; }) {
            return Value{four[0], four[1], four[2], four[3]};
        } else {
            return Value{four[0], four[1], four[2]};
        }
    };
    // Clang cannot index a register in a constant expression.
    if (std::is_constant_evaluated())
        return from(__builtin_bit_cast(Vector<decltype(Value::x), 4>, lanes));
    return from(lanes);
}

template <class T>
constexpr T first_lane(const Lanes<T>& lanes) noexcept {
    return from_lanes<Vector<T, 4>>(lanes).x;
}

/// `to = from`, through one register if it fits. A matrix written by elements and then copied by
/// rows would make the processor wait for the stores.
template <class T, int N, Storage S>
constexpr void store_whole(Vector<T, N, S>& to, const Vector<T, N, S>& from) noexcept {
#ifdef VERGENCE_HAS_LANES
    if constexpr (N == 4 && std::is_same_v<T, float>) {
        if (!std::is_constant_evaluated()) {
            const FloatLanes lanes = to_lanes(from);
            __builtin_memcpy(static_cast<void*>(&to), &lanes, sizeof lanes);
            return;
        }
    }
#endif
    to = from;
}

template <class T, int N, Storage S>
constexpr Vector<T, N, S> load_whole(const Vector<T, N, S>& from) noexcept {
#ifdef VERGENCE_HAS_LANES
    if constexpr (N == 4 && std::is_same_v<T, float>) {
        return from_lanes<Vector<T, N, S>>(load_lanes(from));
    }
#endif
    return from;
}

}  // namespace vergence::detail
