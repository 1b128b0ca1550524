// Objects in blocks of up to 64 neighbours of one group, each block with a bounding sphere.
#pragma once

#include <vergence/stereo/culler.hpp>

#include "stereo/sweep.hpp"

namespace vergence {

/// A block's books, apart from its bulk so that going through many stays in the cache.
struct BlockHeader {
    std::uint32_t group = 0;
    std::uint32_t changes_since_fit = 0;
    Slots occupied = 0;
    Slots moved = 0;              ///< Since the bounding sphere was brought up to date.
    Slots unleveled = 0;          ///< Moved since their detail level was chosen.
    Point<World> leveled_from{};  ///< Where the head was when all levels were last chosen.
    std::uint16_t leveled_epoch = 0;
    std::uint16_t levels_used = 0;  ///< One bit for each level that may have objects.
    std::array<Slots, max_detail_levels> at_level{};
};

struct BlockBody {
    SphereBlock spheres;
    std::array<std::uint32_t, block_size> objects{};
};

struct Group {
    GroupDescription description;
    std::vector<std::uint32_t> blocks;
    std::vector<std::uint32_t> blocks_with_room;
    std::uint32_t count = 0;
    std::uint32_t sorted_count = 0;  ///< `count` when it was last sorted into blocks.
    std::uint64_t next_review = 0;   ///< The first frame in which it may be sorted again.
    float sorted_spread = 0;         ///< The sum of its blocks' radii after that.
    bool awaits_review = false;
};

class BlockStore {
public:
    void set_group(std::uint32_t group, const GroupDescription& description);
    void insert(std::uint32_t object, std::uint32_t group, const Sphere<World>& bounds,
                std::uint32_t level = 0);
    void move(std::uint32_t object, const Sphere<World>& bounds) {
        place(places_[object] / block_size, places_[object] % block_size, bounds);
    }
    void erase(std::uint32_t object);

    /// Brings the blocks' bounds up to date, and sorts groups that have become scattered.
    void tidy_up();

    const Group& group(std::uint32_t index) const { return groups_[index]; }
    bool is_empty() const { return unused_blocks_.size() == headers_.size(); }
    std::size_t group_count() const { return groups_.size(); }
    BlockHeader& header(std::uint32_t block) { return headers_[block]; }
    const BlockBody& body(std::uint32_t block) const { return *bodies_[block]; }
    Sphere<World> bounds(std::uint32_t block) const {
        return bounds_[block / block_size].get(block % block_size);
    }
    /// The bounds of every block. An unused block's radius is minus infinity.
    std::span<const SphereBlock> all_bounds() const { return bounds_; }

private:
    void place(std::uint32_t block, std::uint32_t slot, const Sphere<World>& bounds) {
        bodies_[block]->spheres.set(slot, bounds);
        if (headers_[block].moved == 0) moved_blocks_.push_back(block);
        headers_[block].moved |= Slots{1} << slot;
    }
    void set_bounds(std::uint32_t block, const Sphere<World>& sphere) {
        bounds_[block / block_size].set(block % block_size, sphere);
    }
    std::uint32_t add_block(std::uint32_t group);
    void free_blocks(Group& group);
    void ask_for_review(std::uint32_t group);
    void update_bounds();
    float spread_of(const Group& group) const;
    void sort_into_blocks(std::uint32_t group);

    struct Entry {
        Sphere<World> bounds;
        std::uint32_t object = 0;
        std::uint32_t level = 0;
    };
    static void order_by_position(std::span<Entry> entries);

    std::vector<Group> groups_;
    std::vector<BlockHeader> headers_;
    std::vector<std::unique_ptr<BlockBody>> bodies_;
    std::vector<SphereBlock> bounds_;
    std::vector<std::uint32_t> places_;  // For each object, block * block_size + slot.
    std::vector<std::uint32_t> unused_blocks_;
    std::vector<std::uint32_t> moved_blocks_;
    std::vector<std::uint32_t> groups_to_review_;
    std::vector<Entry> entries_;
    std::uint64_t frame_ = 0;
};

}  // namespace vergence
