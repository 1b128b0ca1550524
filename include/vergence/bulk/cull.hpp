// Which views see which objects.
#pragma once

#include <cstdint>
#include <span>

#include <vergence/bulk/columns.hpp>
#include <vergence/math/frustum.hpp>

namespace vergence::bulk {

namespace detail {

struct CullPlanes {
    static constexpr std::size_t max_views = 4;

    /// Throws `over_limit` when full.
    void add(std::span<const Vec4, 6> equations);

    Vec3 origin{};
    std::size_t view_count = 0;
    std::size_t plane_counts[max_views]{};
    Vec4 planes[max_views][6]{};
};

void cull_spheres(const float* const* columns, std::size_t count, const CullPlanes& views,
                  std::span<std::uint8_t> masks);
void cull_boxes(const float* const* columns, std::size_t count, const CullPlanes& views,
                std::span<std::uint8_t> masks);

}  // namespace detail

/// Up to four views, ready to cull against. Their planes are relative to `origin`, which is
/// subtracted from each object first: with the origin at the head, far scenes keep their precision.
template <class In>
class CullViews {
public:
    explicit CullViews(const Point<In>& origin = {}) noexcept : planes_{.origin = origin.xyz()} {}

    /// The first view added is bit 0 of a mask. Throws `over_limit` for a fifth.
    void add(const Frustum<In>& relative_to_origin) {
        planes_.add(std::bit_cast<std::array<Vec4, 6>>(relative_to_origin));
    }

    const detail::CullPlanes& planes() const noexcept { return planes_; }

private:
    detail::CullPlanes planes_;
};

/// Sets bit `v` of `masks[i]` if view `v` may see sphere `i`, as `may_overlap` decides, and clears
/// the rest. A NaN, or a radius of minus infinity, is in no view. Throws `bad_argument` unless
/// there is one mask for each sphere.
template <class In>
void cull(const ConstColumns<Sphere<In>>& spheres, const CullViews<In>& views,
          std::span<std::uint8_t> masks) {
    detail::cull_spheres(spheres.columns().data(), spheres.size(), views.planes(), masks);
}

/// The same for boxes, which must be finite or empty. An empty box is in no view.
template <class In>
void cull(const ConstColumns<Box<In>>& boxes, const CullViews<In>& views,
          std::span<std::uint8_t> masks) {
    detail::cull_boxes(boxes.columns().data(), boxes.size(), views.planes(), masks);
}

}  // namespace vergence::bulk
