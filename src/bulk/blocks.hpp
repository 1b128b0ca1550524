// Kernels work on whole blocks, so that none needs a loop for what is left over. An array of
// structs reaches them a tile at a time, through blocks on the stack.
#pragma once

#include <algorithm>
#include <cstddef>

#include <vergence/bulk/arrays.hpp>

namespace vergence::bulk {

using detail::block_size;
using detail::place;

inline constexpr std::size_t cache_line = 64;

/// The values in a tile. A table's memory is a whole number of tiles too.
inline constexpr std::size_t tile_size = 4 * block_size;

/// How a job goes through its tables, from the smallest to the largest.
enum class Access : unsigned char { plain, prefetching, streaming };

/// Throws `bad_argument` if they differ.
void require_size(std::size_t size, std::size_t expected);

/// `count` structs of `width` floats into blocks.
void split(const float* structs, float* blocks, std::size_t count, std::size_t width);
void join(const float* blocks, float* structs, std::size_t count, std::size_t width);

/// `try_inverse`, or zero, for `count` neighbours in a block of matrices.
void invert_one_by_one(const float* from, float* to, std::size_t count);

class Tile {
public:
    /// The blocks of `count` values from `first` on, which starts a tile.
    const float* read(const detail::Input& array, std::size_t first, std::size_t count) {
        const float* start = array.data + first * array.width;
        if (array.is_table) return start;
        if (count < tile_size) std::fill_n(floats_, tile_size * array.width, 0.0F);
        split(start, floats_, count, array.width);
        return floats_;
    }

    /// Lets `fill` write those blocks.
    template <class Fill>
    void write(const detail::Output& array, std::size_t first, std::size_t count, Fill fill) {
        float* start = array.data + first * array.width;
        fill(array.is_table ? start : floats_);
        if (!array.is_table) join(floats_, start, count, array.width);
    }

private:
    alignas(cache_line) float floats_[tile_size * detail::max_width];
};

}  // namespace vergence::bulk
