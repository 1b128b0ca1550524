// Which views see which objects.
#pragma once

#include <cstdint>

#include <vergence/bulk/table.hpp>
#include <vergence/math/frustum.hpp>

namespace vergence::bulk {

namespace detail {

using Equations = std::array<Vec4, 6>;

/// The planes of two views, side by side. Two eyes have parallel ones, which share their products.
struct ViewPair {
    ViewPair() = default;
    ViewPair(const Equations& first, const Equations& second);

    struct Side {
        Vec4 first, second;
        bool is_parallel;
    };

    std::size_t side_count = 0;  ///< At least one.
    Side sides[6]{};
};

struct CullPlanes {
    static constexpr std::size_t max_views = 4;

    /// Throws `over_limit` when full.
    void add(const Equations& view);

    Vec3 origin{};
    std::size_t view_count = 0;
    Equations last_view{};
    ViewPair pairs[max_views / 2]{};
};

void cull_spheres(Input spheres, const CullPlanes& views, std::span<std::uint8_t> masks);
void cull_boxes(Input boxes, const CullPlanes& views, std::span<std::uint8_t> masks);

}  // namespace detail

/// Up to four views, ready to cull against. Their planes are relative to `origin`, which is
/// subtracted from each object first: with the origin at the head, far scenes keep their precision.
template <class In>
class CullViews {
public:
    explicit CullViews(const Point<In>& origin = {}) noexcept : planes_{.origin = origin.xyz()} {}

    /// The first view added is bit 0 of a mask. Two eyes share work if they are the first two or
    /// the last two of four. Throws `over_limit` for a fifth.
    void add(const Frustum<In>& relative_to_origin) {
        planes_.add(std::bit_cast<detail::Equations>(relative_to_origin));
    }

    const detail::CullPlanes& planes() const noexcept { return planes_; }

private:
    detail::CullPlanes planes_;
};

/// Sets bit `v` of `masks[i]` if view `v` may see sphere or box `i`, as `may_overlap` decides, and
/// clears the rest. A NaN, a radius of minus infinity or an empty box is in no view; other boxes
/// must be finite. Throws `bad_argument` unless there is one mask for each shape.
template <class Shapes, class In>
void cull(const Shapes& shapes, const CullViews<In>& views, std::span<std::uint8_t> masks) {
    if constexpr (std::is_same_v<ValueOf<Shapes>, Sphere<In>>) {
        detail::cull_spheres(detail::input(shapes), views.planes(), masks);
    } else {
        static_assert(std::is_same_v<ValueOf<Shapes>, Box<In>>,
                      "these are not spheres or boxes in the space of the views");
        detail::cull_boxes(detail::input(shapes), views.planes(), masks);
    }
}

}  // namespace vergence::bulk
