#include "stereo/detail.hpp"

namespace vergence {

void DetailRule::start_frame(const Point<World>& head, float tolerance) {
    head_ = head;
    // Runtimes report fields of view that vary slightly from frame to frame.
    if (tolerance < tolerance_ || tolerance > tolerance_ * 1.01F) {
        tolerance_ = tolerance;
        ++epoch_;
    }
}

// A level of relative error e suits an object of radius r at distance d if e r <= tolerance (d -
// r), that is from (d / r)^2 = (1 + e / tolerance)^2 outwards. The head may stray by `walk_share`
// to either side of `leveled_from` before the next choice, so that much is held back twice.
void DetailRule::choose(BlockHeader& header, const SphereBlock& spheres,
                        const GroupDescription& group) const {
    const std::size_t count = group.levels.size();
    std::array<float, max_detail_levels + 1> starts{};
    for (std::size_t level = 1; level <= count; ++level) {
        const float radii =
            level == count || tolerance_ == 0
                ? infinity<>
                : (1 + group.levels[level].error / tolerance_) * (1 + 2 * walk_share);
        starts[level] = radii * radii;
    }
    const std::array<Slots, max_detail_levels> before = header.at_level;
    for (std::size_t old = 0; old < count; ++old) {
        for_each_slot(before[old] & header.unleveled, [&](std::uint32_t slot) {
            const Sphere<World> sphere = spheres.get(slot);
            const auto offset = sphere.center - head_;
            const float squared = dot(offset, offset);
            const float unit = sphere.radius * sphere.radius + std::numeric_limits<float>::min();
            std::size_t level = old;
            while (squared < starts[level] * unit) --level;
            while (squared > starts[level + 1] * unit * (detail_hysteresis * detail_hysteresis))
                ++level;
            if (level == old) return;
            header.at_level[old] ^= Slots{1} << slot;
            header.at_level[level] ^= Slots{1} << slot;
            header.levels_used |= 1 << level;
        });
    }
    header.unleveled = 0;
    for_each_slot(header.levels_used, [&](std::uint32_t level) {
        if (header.at_level[level] == 0) header.levels_used ^= 1 << level;
    });
}

}  // namespace vergence
