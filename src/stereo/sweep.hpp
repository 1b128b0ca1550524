// The vectorised test of 64 spheres against every view.
#pragma once

#include <array>
#include <bit>
#include <span>

#include <vergence/stereo/view_volume.hpp>

namespace vergence {

inline constexpr std::uint32_t block_size = 64;

/// One bit for each of a block's slots.
using Slots = std::uint64_t;

template <class Function>
void for_each_slot(Slots slots, Function function) {
    for (; slots != 0; slots &= slots - 1)
        function(static_cast<std::uint32_t>(std::countr_zero(slots)));
}

struct alignas(64) SphereBlock {
    std::array<float, block_size> x{}, y{}, z{}, radius{};

    Sphere<World> get(std::uint32_t slot) const {
        return {{x[slot], y[slot], z[slot]}, radius[slot]};
    }
    void set(std::uint32_t slot, const Sphere<World>& sphere) {
        x[slot] = sphere.center.x;
        y[slot] = sphere.center.y;
        z[slot] = sphere.center.z;
        radius[slot] = sphere.radius;
    }
};

using SlotsPerView = std::array<Slots, max_views>;

/// The slots whose spheres touch each view. A plane that `enclosing` does not straddle is settled
/// without reading them.
SlotsPerView sweep(const SphereBlock& spheres, const Sphere<World>& enclosing,
                   std::span<const ViewVolume> views, const Point<World>& head);

}  // namespace vergence
