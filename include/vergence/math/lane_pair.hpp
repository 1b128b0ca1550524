// Two sets of lanes that take the same steps, as two rows of a 4x4 matrix do. With AVX they share
// one register, which halves the instructions.
//
// One program may mix files built with and without AVX. So that the linker never confuses the two
// kinds of pair, whatever holds or returns one must have the pair's type in its signature.
#pragma once

#include <vergence/math/lanes.hpp>

namespace vergence::detail {

template <class L>
struct LanePair {
    L low, high;

    constexpr LanePair operator+(const LanePair& b) const noexcept {
        return {low + b.low, high + b.high};
    }
    constexpr LanePair operator-(const LanePair& b) const noexcept {
        return {low - b.low, high - b.high};
    }
    constexpr LanePair operator*(const LanePair& b) const noexcept {
        return {low * b.low, high * b.high};
    }
};

template <class L>
constexpr LanePair<L> pair_of(const L& low, const L& high) noexcept {
    return {low, high};
}

template <class L>
constexpr LanePair<L> twice(const L& lanes) noexcept {
    return {lanes, lanes};
}

template <class L>
constexpr L low_half(const LanePair<L>& pair) noexcept {
    return pair.low;
}

template <class L>
constexpr LanePair<L> swap_halves(const LanePair<L>& pair) noexcept {
    return {pair.high, pair.low};
}

/// In each half.
template <int X, int Y, int Z, int W, class L>
constexpr LanePair<L> shuffle(const LanePair<L>& a, const LanePair<L>& b) noexcept {
    return {shuffle<X, Y, Z, W>(a.low, b.low), shuffle<X, Y, Z, W>(a.high, b.high)};
}

/// In each half.
template <int X, int Y, int Z, int W, class L>
constexpr LanePair<L> swizzle(const LanePair<L>& pair) noexcept {
    return {swizzle<X, Y, Z, W>(pair.low), swizzle<X, Y, Z, W>(pair.high)};
}

/// Elements 3 and 1 of each half, then elements 2 and 0 of each.
template <class L>
constexpr LanePair<L> odds_then_evens(const LanePair<L>& pair) noexcept {
    return {shuffle<3, 1, 7, 5>(pair.low, pair.high), shuffle<2, 0, 6, 4>(pair.low, pair.high)};
}

// GCC for Windows cannot align the stack for these registers.
#if defined(VERGENCE_HAS_LANES) && defined(__AVX__) && !defined(__MINGW32__)
using FloatPair [[gnu::vector_size(32)]] = float;

constexpr FloatPair pair_of(FloatLanes low, FloatLanes high) noexcept {
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

constexpr FloatPair twice(FloatLanes lanes) noexcept {
    // By elements, which GCC turns into one load.
    const auto [x, y, z, w] = from_lanes<Vec4>(lanes);
    return FloatPair{x, y, z, w, x, y, z, w};
}

constexpr FloatLanes low_half(FloatPair pair) noexcept {
    return __builtin_shufflevector(pair, pair, 0, 1, 2, 3);
}

constexpr FloatPair swap_halves(FloatPair pair) noexcept {
    return __builtin_shufflevector(pair, pair, 4, 5, 6, 7, 0, 1, 2, 3);
}

template <int X, int Y, int Z, int W>
constexpr FloatPair shuffle(FloatPair a, FloatPair b) noexcept {
    constexpr int x = X + X / 4 * 4, y = Y + Y / 4 * 4, z = Z + Z / 4 * 4, w = W + W / 4 * 4;
    return __builtin_shufflevector(a, b, x, y, z, w, x + 4, y + 4, z + 4, w + 4);
}

template <int X, int Y, int Z, int W>
constexpr FloatPair swizzle(FloatPair pair) noexcept {
    return shuffle<X, Y, Z, W>(pair, pair);
}

constexpr FloatPair odds_then_evens(FloatPair pair) noexcept {
    return __builtin_shufflevector(pair, pair, 3, 1, 7, 5, 2, 0, 6, 4);
}
#endif

template <class Pair>
constexpr auto high_half(const Pair& pair) noexcept {
    return low_half(swap_halves(pair));
}

}  // namespace vergence::detail
