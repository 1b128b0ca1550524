#include "stereo/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stereo/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vergence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE Slots inside_of(const Plane<AroundHead>& plane, const SphereBlock& spheres,
                           const Point<World>& head) {
    const hn::CappedTag<float, 16> floats;
    Slots inside = 0;
    for (std::size_t i = 0; i < block_size; i += hn::Lanes(floats)) {
        const auto term = [&](const float* values, float origin, float factor, auto sum) HWY_ATTR {
            const auto offset = hn::Sub(hn::Load(floats, values + i), hn::Set(floats, origin));
            return hn::MulAdd(offset, hn::Set(floats, factor), sum);
        };
        auto depth = hn::Add(hn::Load(floats, &spheres.radius[i]), hn::Set(floats, plane.offset));
        depth = term(spheres.x.data(), head.x, plane.normal.x, depth);
        depth = term(spheres.y.data(), head.y, plane.normal.y, depth);
        depth = term(spheres.z.data(), head.z, plane.normal.z, depth);
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(floats, hn::Ge(depth, hn::Zero(floats)), bytes.data());
        inside |= static_cast<Slots>(bytes[0] | bytes[1] << 8) << i;
    }
    return inside;
}

void sweep_views(const SphereBlock& spheres, const Sphere<World>& enclosing,
                 std::span<const ViewVolume> views, const Point<World>& head, SlotsPerView& seen) {
    const Point<AroundHead> center((enclosing.center - head).xyz());
    for (std::size_t view = 0; view < views.size(); ++view) {
        Slots slots = ~Slots{0};
        for (const Plane<AroundHead>& plane : views[view]) {
            const float depth = plane.distance_to(center);
            if (depth >= enclosing.radius) continue;
            slots &= depth < -enclosing.radius ? 0 : inside_of(plane, spheres, head);
            if (slots == 0) break;
        }
        seen[view] = slots;
    }
}

}  // namespace vergence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence {

HWY_EXPORT(sweep_views);

SlotsPerView sweep(const SphereBlock& spheres, const Sphere<World>& enclosing,
                   std::span<const ViewVolume> views, const Point<World>& head) {
    SlotsPerView seen{};
    HWY_DYNAMIC_DISPATCH(sweep_views)(spheres, enclosing, views, head, seen);
    return seen;
}

}  // namespace vergence
#endif
