#include <vergence/bulk/table.hpp>

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>

#include "bulk/blocks.hpp"
#include "core/fail.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bulk/table.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `square(value, column)` to cover the table with four by four squares, some overlapping,
/// and `single(value, column)` for the floats that no square fits.
template <class Square, class Single>
HWY_INLINE void cover(std::size_t columns, std::size_t count, Square square, Single single) {
    constexpr std::size_t tile = 64;
    const std::size_t whole = HWY_TARGET != HWY_SCALAR && columns >= 4 ? count - count % tile : 0;
    for (std::size_t first = 0; first < whole; first += tile) {
        for (std::size_t column = 0; column < columns; column += 4) {
            for (std::size_t i = first; i < first + tile; i += 4) {
                square(i, std::min(column, columns - 4));
            }
        }
    }
    for (std::size_t i = whole; i < count; ++i) {
        for (std::size_t column = 0; column < columns; ++column) single(i, column);
    }
}

/// `from(i)` and `to(i)` are where row `i` of the square lies.
template <class From, class To>
HWY_INLINE void transpose_square([[maybe_unused]] From from, [[maybe_unused]] To to) {
#if HWY_TARGET != HWY_SCALAR
    constexpr hn::Full128<float> four;
    const auto a = hn::LoadU(four, from(0)), b = hn::LoadU(four, from(1));
    const auto c = hn::LoadU(four, from(2)), d = hn::LoadU(four, from(3));
    const auto ac_low = hn::InterleaveLower(four, a, c), ac_high = hn::InterleaveUpper(four, a, c);
    const auto bd_low = hn::InterleaveLower(four, b, d), bd_high = hn::InterleaveUpper(four, b, d);
    hn::StoreU(hn::InterleaveLower(four, ac_low, bd_low), four, to(0));
    hn::StoreU(hn::InterleaveUpper(four, ac_low, bd_low), four, to(1));
    hn::StoreU(hn::InterleaveLower(four, ac_high, bd_high), four, to(2));
    hn::StoreU(hn::InterleaveUpper(four, ac_high, bd_high), four, to(3));
#endif
}

}  // namespace

void split_structs(const float* structs, std::span<float* const> columns, std::size_t count) {
    const std::size_t stride = columns.size();
    cover(
        stride, count,
        [=](std::size_t value, std::size_t column) HWY_ATTR {
            transpose_square([=](std::size_t i) { return structs + (value + i) * stride + column; },
                             [=](std::size_t i) { return columns[column + i] + value; });
        },
        [=](std::size_t value, std::size_t column) {
            columns[column][value] = structs[value * stride + column];
        });
}

void join_columns(std::span<const float* const> columns, float* structs, std::size_t count) {
    const std::size_t stride = columns.size();
    cover(
        stride, count,
        [=](std::size_t value, std::size_t column) HWY_ATTR {
            transpose_square(
                [=](std::size_t i) { return columns[column + i] + value; },
                [=](std::size_t i) { return structs + (value + i) * stride + column; });
        },
        [=](std::size_t value, std::size_t column) {
            structs[value * stride + column] = columns[column][value];
        });
}

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::bulk {
namespace {

HWY_EXPORT(split_structs);
HWY_EXPORT(join_columns);

}  // namespace

void detail::FreeColumns::operator()(float* memory) const noexcept {
    ::operator delete(memory, std::align_val_t{cache_line});
}

detail::ColumnMemory detail::allocate(std::span<float*> columns, std::size_t count) {
    if (count > std::numeric_limits<std::size_t>::max() / cache_line / columns.size()) {
        fail(ErrorCode::over_limit, "a table of {} values cannot be addressed", count);
    }
    // Columns an odd number of lines apart do not compete for one set of the cache.
    const std::size_t stride = (((count + line_floats - 1) / line_floats) | 1) * line_floats;
    const std::size_t bytes = stride * columns.size() * sizeof(float);
    ColumnMemory memory(static_cast<float*>(::operator new(bytes, std::align_val_t{cache_line})));
    std::memset(memory.get(), 0, bytes);
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = memory.get() + i * stride;
    return memory;
}

void detail::require_size(std::size_t size, std::size_t expected) {
    if (size != expected) {
        fail(ErrorCode::bad_argument,
             "the arrays of a bulk job must be equally long, but one has {} values and another {}",
             expected, size);
    }
}

void detail::split(const void* structs, std::span<float* const> columns, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(split_structs)(static_cast<const float*>(structs), columns, count);
}

void detail::join(std::span<const float* const> columns, void* structs, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(join_columns)(columns, static_cast<float*>(structs), count);
}

}  // namespace vergence::bulk
#endif
