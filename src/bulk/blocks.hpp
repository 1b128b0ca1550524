// Kernels work on whole blocks of values, so that none needs a loop for what is left over.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace vergence::bulk {

inline constexpr std::size_t cache_line = 64;
/// The floats in a cache line, and in the widest vector.
inline constexpr std::size_t line_floats = cache_line / sizeof(float);

/// Columns of `Length` floats on the stack.
template <std::size_t Width, std::size_t Length>
struct Scratch {
    Scratch() {
        for (std::size_t i = 0; i < Width; ++i) columns[i] = floats[i];
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    /// Takes the values from `first` to `end`, and pads them with zeros.
    void fill(std::span<const float* const> source, std::size_t first, std::size_t end) {
        for (std::size_t i = 0; i < source.size(); ++i) {
            std::fill_n(floats[i], Length, 0.0F);
            std::copy(source[i] + first, source[i] + end, floats[i]);
        }
    }

    alignas(cache_line) float floats[Width][Length];
    float* columns[Width];
};

}  // namespace vergence::bulk
