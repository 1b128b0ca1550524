#include "bulk/blocks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bulk/blocks.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, block_size> floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);

/// Four rows of four floats, `from_step` apart, into four columns `to_step` apart.
HWY_INLINE void transpose_square(const float* from, std::size_t from_step, float* to,
                                 std::size_t to_step) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < 16; ++i)
        to[i / 4 * to_step + i % 4] = from[i % 4 * from_step + i / 4];
#else
    constexpr hn::Full128<float> four;
    const auto a = hn::LoadU(four, from), b = hn::LoadU(four, from + from_step);
    const auto c = hn::LoadU(four, from + 2 * from_step), d = hn::LoadU(four, from + 3 * from_step);
    const auto ac_low = hn::InterleaveLower(four, a, c), ac_high = hn::InterleaveUpper(four, a, c);
    const auto bd_low = hn::InterleaveLower(four, b, d), bd_high = hn::InterleaveUpper(four, b, d);
    hn::StoreU(hn::InterleaveLower(four, ac_low, bd_low), four, to);
    hn::StoreU(hn::InterleaveUpper(four, ac_low, bd_low), four, to + to_step);
    hn::StoreU(hn::InterleaveLower(four, ac_high, bd_high), four, to + 2 * to_step);
    hn::StoreU(hn::InterleaveUpper(four, ac_high, bd_high), four, to + 3 * to_step);
#endif
}

struct Split {
    HWY_INLINE void one(std::size_t in_structs, std::size_t in_blocks) const {
        blocks[in_blocks] = structs[in_structs];
    }
    HWY_INLINE void square(std::size_t in_structs, std::size_t in_blocks, std::size_t width) const {
        transpose_square(structs + in_structs, width, blocks + in_blocks, block_size);
    }
    template <std::size_t... Part>
    HWY_INLINE void vectors(std::size_t in_structs, std::size_t in_blocks) const {
        hn::Vec<decltype(floats)> parts[sizeof...(Part)];
        if constexpr (sizeof...(Part) == 3) {
            hn::LoadInterleaved3(floats, structs + in_structs, parts[Part]...);
        } else {
            hn::LoadInterleaved4(floats, structs + in_structs, parts[Part]...);
        }
        (hn::Store(parts[Part], floats, blocks + in_blocks + Part * block_size), ...);
    }

    const float* structs;
    float* blocks;
};

struct Join {
    HWY_INLINE void one(std::size_t in_structs, std::size_t in_blocks) const {
        structs[in_structs] = blocks[in_blocks];
    }
    HWY_INLINE void square(std::size_t in_structs, std::size_t in_blocks, std::size_t width) const {
        transpose_square(blocks + in_blocks, block_size, structs + in_structs, width);
    }
    template <std::size_t... Part>
    HWY_INLINE void vectors(std::size_t in_structs, std::size_t in_blocks) const {
        const float* from = blocks + in_blocks;
        if constexpr (sizeof...(Part) == 3) {
            hn::StoreInterleaved3(hn::Load(floats, from + Part * block_size)..., floats,
                                  structs + in_structs);
        } else {
            hn::StoreInterleaved4(hn::Load(floats, from + Part * block_size)..., floats,
                                  structs + in_structs);
        }
    }

    const float* blocks;
    float* structs;
};

/// Covers whole blocks with vectors or with squares, some overlapping, and the rest float by float.
template <class Move>
HWY_INLINE void cover(const Move move, std::size_t count, std::size_t width) {
    const std::size_t whole = width < 3 ? 0 : count - count % block_size;
    if (width == 3) {
        for (std::size_t i = 0; i < whole; i += lanes)
            move.template vectors<0, 1, 2>(i * 3, place(i, 3));
    } else if (width == 4) {
        for (std::size_t i = 0; i < whole; i += lanes)
            move.template vectors<0, 1, 2, 3>(i * 4, place(i, 4));
    } else {
        for (std::size_t block = 0; block < whole * width; block += block_size * width) {
            for (std::size_t next = 0; next < width; next += 4) {
                const std::size_t part = std::min(next, width - 4);
                HWY_UNROLL(4)
                for (std::size_t i = 0; i < block_size; i += 4)
                    move.square(block + i * width + part, block + part * block_size + i, width);
            }
        }
    }
    for (std::size_t i = whole; i < count; ++i) {
        for (std::size_t part = 0; part < width; ++part)
            move.one(i * width + part, place(i, width) + part * block_size);
    }
}

}  // namespace

void split_structs(const float* structs, float* blocks, std::size_t count, std::size_t width) {
    cover(Split{structs, blocks}, count, width);
}

void join_blocks(const float* blocks, float* structs, std::size_t count, std::size_t width) {
    cover(Join{blocks, structs}, count, width);
}

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::bulk {
namespace {

HWY_EXPORT(split_structs);
HWY_EXPORT(join_blocks);

}  // namespace

void split(const float* structs, float* blocks, std::size_t count, std::size_t width) {
    if (width == 1) {
        std::copy_n(structs, count, blocks);
    } else {
        HWY_DYNAMIC_DISPATCH(split_structs)(structs, blocks, count, width);
    }
}

void join(const float* blocks, float* structs, std::size_t count, std::size_t width) {
    HWY_DYNAMIC_DISPATCH(join_blocks)(blocks, structs, count, width);
}

}  // namespace vergence::bulk
#endif
