// Chooses each object's detail level from the head's position, and remembers it.
#pragma once

#include "stereo/block_store.hpp"

namespace vergence {

class DetailRule {
public:
    void start_frame(const Point<World>& head, float tolerance);

    /// `distance` is from the head to the block's nearest point. Turning the head changes nothing,
    /// and walking matters only once it is a fair share of that distance.
    void update(BlockHeader& header, const SphereBlock& spheres, const GroupDescription& group,
                float distance) const {
        if (group.levels.size() == 1) return;
        const auto walked = head_ - header.leveled_from;
        const float allowed = walk_share * distance;
        if (header.leveled_epoch != epoch_ || dot(walked, walked) > allowed * allowed) {
            header.leveled_epoch = epoch_;
            header.leveled_from = head_;
            header.unleveled = header.occupied;
        }
        if (header.unleveled != 0) choose(header, spheres, group);
    }

private:
    static constexpr float walk_share = 0.02F;

    void choose(BlockHeader& header, const SphereBlock& spheres,
                const GroupDescription& group) const;

    Point<World> head_;
    float tolerance_ = 0;
    std::uint16_t epoch_ = 1;  // Changes with the tolerance.
};

}  // namespace vergence
