// Merges what the views see into one list of instanced batches.
#pragma once

#include "stereo/block_store.hpp"

namespace vergence {

class Batcher {
public:
    /// Notes the part of a block that is seen, `distance` from the head.
    void add(BlockStore& store, std::uint32_t block, const SlotsPerView& seen, float distance,
             const Point<World>& head);
    /// Writes out all that was added, and forgets it.
    void finish(BlockStore& store, BatchList& list);

private:
    // Objects that several views see, and then those that only the first, second... view sees.
    static constexpr std::size_t audiences = 1 + max_views;
    static constexpr std::uint32_t distance_ranks = 64;

    // Objects of one block that go into one batch.
    struct Run {
        Slots slots;
        std::uint32_t block;
        std::uint32_t cursor : 26;
        std::uint32_t rank : 6;
    };
    struct SeenGroup {
        std::uint32_t order;
        std::uint32_t rank;
        std::uint32_t group;
        std::uint32_t first_cursor;
    };
    struct BlendedObject {
        float distance;
        std::uint32_t object;
        std::uint32_t group;
        std::uint32_t level;
    };

    SeenGroup& seen_group(const BlockStore& store, std::uint32_t group);
    std::uint32_t lay_out_batches(const BlockStore& store, BatchList& list);
    void write_objects(const BlockStore& store, BatchList& list);
    void append_blended(BatchList& list);

    std::vector<Run> runs_;
    std::vector<Run> runs_by_distance_;
    std::vector<SeenGroup> seen_groups_;
    std::vector<std::uint32_t> seen_index_;  // For each group, one more than its place there.
    // For each seen group, level and audience: first how many objects, then where the next goes.
    std::vector<std::uint32_t> cursors_;
    std::vector<BlendedObject> blended_;
};

}  // namespace vergence
