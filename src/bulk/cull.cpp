#include <vergence/bulk/cull.hpp>

#include <cstring>

#include "bulk/blocks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bulk/cull.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using detail::CullPlanes;
using detail::ViewPair;

constexpr hn::CappedTag<float, block_size> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
constexpr std::size_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;
using Integers = hn::Vec<decltype(integers)>;

/// Each plane is loaded once for this many vectors of objects, whose masks then fill one vector.
constexpr std::size_t group = 4;

/// How many floats ahead to ask for.
constexpr std::size_t lead = 2048;

/// One float of vector `i` in a group of values that are `Width` floats each.
template <std::size_t Width>
HWY_INLINE Floats load(const float* first, std::size_t part, std::size_t i) {
    return hn::Load(floats, first + place(i * lanes, Width) + part * block_size);
}

/// A group's x, y and z, less the origin.
struct Points {
    template <std::size_t Width>
    HWY_INLINE void read(const float* first, std::size_t part, const Vec3& origin) {
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < group; ++i) {
            x[i] = load<Width>(first, part, i) - hn::Set(floats, origin.x);
            y[i] = load<Width>(first, part + 1, i) - hn::Set(floats, origin.y);
            z[i] = load<Width>(first, part + 2, i) - hn::Set(floats, origin.z);
        }
    }

    Floats x[group], y[group], z[group];
};

HWY_INLINE Floats behind(const Vec4& plane, Floats x, Floats y, Floats z) {
    const auto along_z = hn::NegMulSub(z, hn::Set(floats, plane.z), hn::Set(floats, plane.w));
    return hn::NegMulAdd(x, hn::Set(floats, plane.x),
                         hn::NegMulAdd(y, hn::Set(floats, plane.y), along_z));
}

struct Spheres {
    static constexpr std::size_t width = 4;

    HWY_INLINE Spheres(const float* values, const Vec3& origin) : first(values) {
        centers.read<width>(first, 0, origin);
    }
    HWY_INLINE Floats outside(const Vec4& plane, std::size_t i) const {
        return behind(plane, centers.x[i], centers.y[i], centers.z[i]);
    }
    HWY_INLINE Floats margin(std::size_t i) const { return load<width>(first, 3, i); }

    Points centers;
    const float* first;
};

struct Boxes {
    static constexpr std::size_t width = 6;

    HWY_INLINE Boxes(const float* first, const Vec3& origin) {
        corners[1].read<width>(first, 0, origin);
        corners[0].read<width>(first, 3, origin);
    }
    /// The plane's signs pick the innermost corner for all the boxes at once.
    HWY_INLINE Floats outside(const Vec4& plane, std::size_t i) const {
        const auto sign = [](const float& value) { return std::bit_cast<unsigned>(value) >> 31; };
        return behind(plane, corners[sign(plane.x)].x[i], corners[sign(plane.y)].y[i],
                      corners[sign(plane.z)].z[i]);
    }
    static HWY_INLINE Floats margin(std::size_t /*i*/) { return hn::Zero(floats); }

    Points corners[2];  ///< The greatest, then the least.
};

/// For each vector of a group, how far its objects are outside the plane that they are farthest
/// outside. Named members stay in registers, where GCC would keep an array on the stack.
struct Gaps {
    Floats a, b, c, d;
};

template <class Shapes>
HWY_INLINE Gaps outside(const Shapes& shapes, const Vec4& plane) {
    return {shapes.outside(plane, 0), shapes.outside(plane, 1), shapes.outside(plane, 2),
            shapes.outside(plane, 3)};
}

HWY_INLINE void widen(Gaps& gaps, const Gaps& others) {
    gaps.a = hn::Max(gaps.a, others.a);
    gaps.b = hn::Max(gaps.b, others.b);
    gaps.c = hn::Max(gaps.c, others.c);
    gaps.d = hn::Max(gaps.d, others.d);
}

/// Sets `bit` in byte `i` of each lane where vector `i` is seen.
template <class Shapes>
HWY_INLINE void mark(Integers& seen, const Shapes& shapes, const Gaps& gaps, int bit) {
    const auto mark_one = [&](Floats gap, int i) HWY_ATTR {
        seen = hn::IfThenElse(hn::RebindMask(integers, gap <= shapes.margin(i)),
                              seen | hn::Set(integers, bit << (8 * i)), seen);
    };
    mark_one(gaps.a, 0);
    mark_one(gaps.b, 1);
    mark_one(gaps.c, 2);
    mark_one(gaps.d, 3);
}

/// The gaps of the second view's plane, given those of the first's.
template <class Shapes>
HWY_INLINE Gaps outside_second(const Shapes& shapes, const ViewPair::Side& side,
                               const Gaps& first) {
    if (!side.is_parallel) return outside(shapes, side.second);
    const Floats apart = hn::Set(floats, side.first.w - side.second.w);
    return {first.a + apart, first.b + apart, first.c + apart, first.d + apart};
}

/// A group's masks for the two views, in bits 0 and 1. Prefetches a group from `ahead` on.
template <class Shapes>
HWY_INLINE Integers test(const Shapes& shapes, const ViewPair& pair, const float* ahead) {
    constexpr std::size_t lines_per_side = (Shapes::width * group * lanes / block_size + 4) / 5;
    Gaps first = outside(shapes, pair.sides[0].first);
    Gaps second = outside_second(shapes, pair.sides[0], first);
    for (std::size_t i = 1; i < pair.side_count; ++i) {
        // A few lines at each step keep memory busy all the time, which one burst would not.
        HWY_UNROLL(5)
        for (std::size_t line = 0; line < lines_per_side; ++line, ahead += block_size)
            hwy::Prefetch(ahead);
        const Gaps gaps = outside(shapes, pair.sides[i].first);
        widen(first, gaps);
        widen(second, outside_second(shapes, pair.sides[i], gaps));
    }
    Integers seen = hn::Zero(integers);
    mark(seen, shapes, first, 1);
    mark(seen, shapes, second, 2);
    return seen;
}

/// From a lane for each object and a byte for each vector, to the objects' order.
HWY_INLINE Integers in_order(Integers masks) {
#if HWY_TARGET == HWY_SCALAR
    return masks;
#else
    alignas(16) static constexpr int by_vector[] = {0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703};
    alignas(cache_line) static constexpr auto quarters = [] {
        std::array<int, lanes> order{};
        for (std::size_t i = 0; i < lanes; ++i)
            order[i] = static_cast<int>(i % (lanes / 4) * 4 + i / (lanes / 4));
        return order;
    }();
    return hn::TableLookupLanes(hn::TableLookupBytes(masks, hn::LoadDup128(integers, by_vector)),
                                hn::SetTableIndices(integers, quarters.data()));
#endif
}

/// Writes the bits of the views from `view` on, or adds them to those of an earlier pair.
template <class Shapes>
HWY_INLINE void sweep(const float* blocks, std::size_t count, const CullPlanes& views,
                      std::size_t view, std::uint8_t* HWY_RESTRICT masks) {
    const auto used = hn::Set(integers, view + 1 < views.view_count ? 0x03030303 : 0x01010101);
    for (std::size_t at = 0; at < count; at += group * lanes) {
        const float* first = blocks + place(at, Shapes::width);
        auto seen =
            in_order(test(Shapes(first, views.origin), views.pairs[view / 2], first + lead)) & used;
        if (view != 0) {
            Integers earlier;
            std::memcpy(&earlier, masks + at, sizeof earlier);
            seen = hn::ShiftLeft<2>(seen) | earlier;
        }
        std::memcpy(masks + at, &seen, sizeof seen);
    }
}

}  // namespace

void sweep_spheres(const float* blocks, std::size_t count, const CullPlanes& views,
                   std::size_t view, std::uint8_t* masks) {
    sweep<Spheres>(blocks, count, views, view, masks);
}

void sweep_boxes(const float* blocks, std::size_t count, const CullPlanes& views, std::size_t view,
                 std::uint8_t* masks) {
    sweep<Boxes>(blocks, count, views, view, masks);
}

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::bulk {
namespace {

HWY_EXPORT(sweep_spheres);
HWY_EXPORT(sweep_boxes);

template <class Sweep>
void cull_in_tiles(Sweep sweep, const detail::Input& shapes, const detail::CullPlanes& views,
                   std::span<std::uint8_t> masks) {
    require_size(masks.size(), shapes.size);
    if (views.view_count == 0) {
        std::ranges::fill(masks, std::uint8_t{0});
        return;
    }
    Tile tile;
    const auto cull = [&](std::size_t first, std::size_t count, std::uint8_t* to) {
        const float* blocks = tile.read(shapes, first, count);
        for (std::size_t view = 0; view < views.view_count; view += 2)
            sweep(blocks, count, views, view, to);
    };
    const std::size_t whole = shapes.size - shapes.size % tile_size;
    // A table goes in larger steps, which still let a second pair of views find it in the cache.
    const std::size_t step = shapes.is_table ? 64 * tile_size : tile_size;
    for (std::size_t first = 0; first < whole; first += step)
        cull(first, std::min(step, whole - first), masks.data() + first);
    if (whole == shapes.size) return;
    std::uint8_t last[tile_size];
    cull(whole, shapes.size - whole, last);
    std::copy_n(last, shapes.size - whole, masks.data() + whole);
}

}  // namespace

void detail::cull_spheres(Input spheres, const CullPlanes& views, std::span<std::uint8_t> masks) {
    cull_in_tiles(HWY_DYNAMIC_DISPATCH(sweep_spheres), spheres, views, masks);
}

void detail::cull_boxes(Input boxes, const CullPlanes& views, std::span<std::uint8_t> masks) {
    cull_in_tiles(HWY_DYNAMIC_DISPATCH(sweep_boxes), boxes, views, masks);
}

}  // namespace vergence::bulk
#endif
