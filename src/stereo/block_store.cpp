#include "stereo/block_store.hpp"

#include <algorithm>

namespace vergence {
namespace {

constexpr Sphere<World> nowhere{{}, -infinity<>};

// A sphere only ever grows as objects move, until it is fitted afresh after this many changes each.
constexpr std::uint32_t changes_between_fits = 16;
// A group is sorted again once its blocks are this much larger in sum than when it was last sorted.
constexpr float tolerated_spread = 1.4F;
constexpr std::uint64_t frames_between_reviews = 16;
// No further group is sorted in a frame that has sorted this many objects, unless it is new.
constexpr std::uint32_t objects_sorted_per_frame = 2048;

Sphere<World> grown(Sphere<World> sphere, const SphereBlock& spheres, Slots slots) {
    for_each_slot(slots, [&](std::uint32_t slot) {
        const Sphere<World> inner = spheres.get(slot);
        const auto offset = inner.center - sphere.center;
        const float room = sphere.radius - inner.radius;
        if (room < 0 || dot(offset, offset) > room * room)
            sphere.radius = length(offset) + inner.radius;
    });
    return sphere;
}

Sphere<World> fitted(const SphereBlock& spheres, Slots slots) {
    Box<World> centers;
    for_each_slot(slots, [&](std::uint32_t slot) { centers.include(spheres.get(slot).center); });
    return grown({centers.center(), nowhere.radius}, spheres, slots);
}

}  // namespace

void BlockStore::set_group(std::uint32_t group, const GroupDescription& description) {
    if (group >= groups_.size()) groups_.resize(group + 1);
    groups_[group].description = description;
    for (const std::uint32_t block : groups_[group].blocks) {
        BlockHeader& header = headers_[block];
        header.at_level = {header.occupied};
        header.levels_used = 1;
        header.unleveled = header.occupied;
    }
}

std::uint32_t BlockStore::add_block(std::uint32_t group) {
    if (unused_blocks_.empty()) {
        if (headers_.size() % block_size == 0) bounds_.emplace_back().radius.fill(nowhere.radius);
        unused_blocks_.push_back(static_cast<std::uint32_t>(headers_.size()));
        headers_.emplace_back();
        bodies_.push_back(std::make_unique<BlockBody>());
    }
    const std::uint32_t block = unused_blocks_.back();
    unused_blocks_.pop_back();
    headers_[block] = {.group = group, .changes_since_fit = changes_between_fits * block_size};
    groups_[group].blocks.push_back(block);
    return block;
}

void BlockStore::free_blocks(Group& group) {
    for (const std::uint32_t block : group.blocks) {
        headers_[block] = {};
        set_bounds(block, nowhere);
    }
    unused_blocks_.insert(unused_blocks_.end(), group.blocks.rbegin(), group.blocks.rend());
    group.blocks.clear();
    group.blocks_with_room.clear();
    group.count = 0;
}

void BlockStore::insert(std::uint32_t object, std::uint32_t group, const Sphere<World>& bounds,
                        std::uint32_t level) {
    // Gaps in sorted blocks are left alone, since a stranger there would swell the whole block.
    std::vector<std::uint32_t>& with_room = groups_[group].blocks_with_room;
    if (with_room.empty()) with_room.push_back(add_block(group));
    const std::uint32_t block = with_room.back();
    BlockHeader& header = headers_[block];
    const auto slot = static_cast<std::uint32_t>(std::countr_one(header.occupied));
    header.occupied |= Slots{1} << slot;
    header.at_level[level] |= Slots{1} << slot;
    header.levels_used |= 1 << level;
    if (~header.occupied == 0) with_room.pop_back();
    ++groups_[group].count;
    bodies_[block]->objects[slot] = object;
    if (object >= places_.size()) places_.resize(object + 1);
    places_[object] = block * block_size + slot;
    place(block, slot, bounds);
}

void BlockStore::erase(std::uint32_t object) {
    BlockHeader& header = headers_[places_[object] / block_size];
    const Slots others = ~(Slots{1} << places_[object] % block_size);
    header.occupied &= others;
    for (Slots& slots : header.at_level) slots &= others;
    Group& group = groups_[header.group];
    if (--group.count > 0) {
        ask_for_review(header.group);
    } else {
        free_blocks(group);
        group.sorted_count = 0;
    }
}

void BlockStore::ask_for_review(std::uint32_t group) {
    if (groups_[group].blocks.size() > 1 && !groups_[group].awaits_review) {
        groups_[group].awaits_review = true;
        groups_to_review_.push_back(group);
    }
}

void BlockStore::update_bounds() {
    for (const std::uint32_t block : moved_blocks_) {
        BlockHeader& header = headers_[block];
        const Slots moved = header.moved & header.occupied;
        header.moved = 0;
        if (moved == 0) continue;
        header.unleveled |= moved;
        header.changes_since_fit += std::popcount(moved);
        const SphereBlock& spheres = bodies_[block]->spheres;
        const Sphere<World> old = bounds(block);
        const Sphere<World> larger = grown(old, spheres, moved);
        const bool refit = larger.radius > 2 * old.radius ||
                           header.changes_since_fit >= changes_between_fits * block_size;
        set_bounds(block, refit ? fitted(spheres, header.occupied) : larger);
        if (refit) header.changes_since_fit = 0;
        if (refit || larger.radius > old.radius) ask_for_review(header.group);
    }
    moved_blocks_.clear();
}

float BlockStore::spread_of(const Group& group) const {
    float sum = 0;
    for (const std::uint32_t block : group.blocks) sum += scalar::max(bounds(block).radius, 0.0F);
    return sum;
}

// Halves along the longest side, at a block boundary, until each part is one block.
void BlockStore::order_by_position(std::span<Entry> entries) {
    if (entries.size() <= block_size) return;
    Box<World> box;
    const std::size_t stride = entries.size() / block_size;
    for (std::size_t i = 0; i < entries.size(); i += stride) box.include(entries[i].bounds.center);
    const auto [x, y, z] = box.size();
    const auto axis = x >= y && x >= z ? &Point<World>::x
                      : y >= z         ? &Point<World>::y
                                       : &Point<World>::z;
    const std::size_t half = (entries.size() + block_size - 1) / block_size / 2 * block_size;
    std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half),
                     entries.end(), [&](const Entry& a, const Entry& b) {
                         return a.bounds.center.*axis < b.bounds.center.*axis;
                     });
    order_by_position(entries.first(half));
    order_by_position(entries.subspan(half));
}

void BlockStore::sort_into_blocks(std::uint32_t index) {
    Group& group = groups_[index];
    entries_.clear();
    for (const std::uint32_t block : group.blocks) {
        const BlockBody& old = *bodies_[block];
        for (std::uint32_t level = 0; level < max_detail_levels; ++level) {
            for_each_slot(headers_[block].at_level[level], [&](std::uint32_t slot) {
                entries_.push_back({old.spheres.get(slot), old.objects[slot], level});
            });
        }
    }
    order_by_position(entries_);
    free_blocks(group);
    for (const Entry& entry : entries_) insert(entry.object, index, entry.bounds, entry.level);
    group.blocks_with_room.clear();
    update_bounds();
    group.sorted_count = group.count;
    group.sorted_spread = spread_of(group);
}

void BlockStore::tidy_up() {
    ++frame_;
    update_bounds();
    std::uint32_t sorted = 0;
    // Sorting adds nothing to the list, since the group is still marked as being on it.
    std::erase_if(groups_to_review_, [&](std::uint32_t index) {
        Group& group = groups_[index];
        const bool mostly_new = group.count > 2 * group.sorted_count;
        if (!mostly_new && (frame_ < group.next_review || sorted >= objects_sorted_per_frame)) {
            return false;
        }
        const bool mostly_gaps = group.blocks.size() > 2 + 2 * group.count / block_size;
        if (mostly_new || mostly_gaps ||
            spread_of(group) > tolerated_spread * group.sorted_spread) {
            sorted += group.count;
            sort_into_blocks(index);
        }
        group.next_review = frame_ + frames_between_reviews;
        group.awaits_review = false;
        return true;
    });
}

}  // namespace vergence
