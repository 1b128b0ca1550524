#include <vergence/bulk/cull.hpp>

#include <vergence/bulk/table.hpp>

#include "bulk/blocks.hpp"
#include "core/fail.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bulk/cull.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using detail::CullPlanes;

constexpr hn::ScalableTag<float> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
constexpr hn::Rebind<std::uint8_t, decltype(floats)> bytes;
constexpr std::size_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

/// Each plane is loaded once for this many vectors of objects.
constexpr std::size_t group = 4;

/// A group's x, y and z, less the origin.
struct Points {
    HWY_INLINE void load(const float* const* columns, std::size_t first, const Vec3& origin) {
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < group; ++i) {
            const std::size_t at = first + i * lanes;
            x[i] = hn::LoadU(floats, columns[0] + at) - hn::Set(floats, origin.x);
            y[i] = hn::LoadU(floats, columns[1] + at) - hn::Set(floats, origin.y);
            z[i] = hn::LoadU(floats, columns[2] + at) - hn::Set(floats, origin.z);
        }
    }

    Floats x[group], y[group], z[group];
};

HWY_INLINE Floats distance(const Vec4& plane, Floats x, Floats y, Floats z) {
    const auto along_z = hn::MulAdd(z, hn::Set(floats, plane.z), hn::Set(floats, plane.w));
    return hn::MulAdd(x, hn::Set(floats, plane.x),
                      hn::MulAdd(y, hn::Set(floats, plane.y), along_z));
}

struct Spheres {
    HWY_INLINE Spheres(const float* const* columns, std::size_t first, const Vec3& origin)
        : radii(columns[3] + first) {
        centers.load(columns, first, origin);
    }
    HWY_INLINE Floats inside(const Vec4& plane, std::size_t i) const {
        return distance(plane, centers.x[i], centers.y[i], centers.z[i]);
    }
    HWY_INLINE Floats margin(std::size_t i) const { return hn::LoadU(floats, radii + i * lanes); }

    Points centers;
    const float* radii;
};

struct Boxes {
    HWY_INLINE Boxes(const float* const* columns, std::size_t first, const Vec3& origin) {
        corners[0].load(columns + 3, first, origin);
        corners[1].load(columns, first, origin);
    }
    /// The plane's signs pick the innermost corner for all the boxes at once.
    HWY_INLINE Floats inside(const Vec4& plane, std::size_t i) const {
        const auto sign = [](const float& value) { return std::bit_cast<unsigned>(value) >> 31; };
        return distance(plane, corners[sign(plane.x)].x[i], corners[sign(plane.y)].y[i],
                        corners[sign(plane.z)].z[i]);
    }
    static HWY_INLINE Floats margin(std::size_t /*i*/) { return hn::Zero(floats); }

    Points corners[2];  ///< The greatest, then the least.
};

template <class Shapes>
HWY_INLINE void sweep(const float* const* columns, std::size_t count, const CullPlanes& views,
                      std::uint8_t* HWY_RESTRICT masks) {
    for (std::size_t first = 0; first < count; first += group * lanes) {
        const Shapes shapes(columns, first, views.origin);
        hn::Vec<decltype(integers)> seen[group];
        HWY_UNROLL(4)
        for (auto& mask : seen) mask = hn::Zero(integers);

        for (std::size_t view = 0; view < views.view_count; ++view) {
            const Vec4* planes = views.planes[view];
            Floats least[group];
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < group; ++i) least[i] = shapes.inside(planes[0], i);
            for (std::size_t plane = 1; plane < views.plane_counts[view]; ++plane) {
                HWY_UNROLL(4)
                for (std::size_t i = 0; i < group; ++i) {
                    least[i] = hn::Min(least[i], shapes.inside(planes[plane], i));
                }
            }
            const auto bit = hn::Set(integers, 1 << view);
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < group; ++i) {
                const auto visible = least[i] + shapes.margin(i) >= hn::Zero(floats);
                seen[i] |= hn::IfThenElseZero(hn::RebindMask(integers, visible), bit);
            }
        }
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < group; ++i) {
            hn::StoreU(hn::DemoteTo(bytes, seen[i]), bytes, masks + first + i * lanes);
        }
    }
}

}  // namespace

void sweep_spheres(const float* const* columns, std::size_t count, const CullPlanes& views,
                   std::uint8_t* masks) {
    sweep<Spheres>(columns, count, views, masks);
}

void sweep_boxes(const float* const* columns, std::size_t count, const CullPlanes& views,
                 std::uint8_t* masks) {
    sweep<Boxes>(columns, count, views, masks);
}

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::bulk {
namespace {

HWY_EXPORT(sweep_spheres);
HWY_EXPORT(sweep_boxes);

/// A group of the widest vectors.
constexpr std::size_t cull_block = 4 * line_floats;

template <std::size_t Width, class Sweep>
void cull_in_blocks(Sweep sweep, const float* const* columns, std::size_t count,
                    const detail::CullPlanes& views, std::span<std::uint8_t> masks) {
    detail::require_size(masks.size(), count);
    const std::size_t whole = count - count % cull_block;
    sweep(columns, whole, views, masks.data());
    if (whole == count) return;
    Scratch<Width, cull_block> rest;
    rest.fill({columns, Width}, whole, count);
    std::uint8_t last_masks[cull_block];
    sweep(rest.columns, cull_block, views, last_masks);
    std::copy_n(last_masks, count - whole, masks.data() + whole);
}

}  // namespace

void detail::CullPlanes::add(std::span<const Vec4, 6> equations) {
    if (view_count == max_views) {
        fail(ErrorCode::over_limit, "one sweep culls for at most {} views", max_views);
    }
    std::size_t& count = plane_counts[view_count];
    // Open sides cut nothing. If all are open, the zero plane that is left holds everything.
    for (const Vec4& equation : equations) {
        if (equation.w != infinity<>) planes[view_count][count++] = equation;
    }
    ++view_count;
}

void detail::cull_spheres(const float* const* columns, std::size_t count, const CullPlanes& views,
                          std::span<std::uint8_t> masks) {
    cull_in_blocks<4>(HWY_DYNAMIC_DISPATCH(sweep_spheres), columns, count, views, masks);
}

void detail::cull_boxes(const float* const* columns, std::size_t count, const CullPlanes& views,
                        std::span<std::uint8_t> masks) {
    cull_in_blocks<6>(HWY_DYNAMIC_DISPATCH(sweep_boxes), columns, count, views, masks);
}

}  // namespace vergence::bulk
#endif
