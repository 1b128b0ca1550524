#include "stereo/batcher.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace vergence {
namespace {

// Objects that one view alone sees get a draw of their own if that saves this many triangles.
constexpr std::uint64_t triangles_worth_a_draw = 2000;

// Four ranks for each doubling of distance, read off a float's exponent and first two bits.
std::uint32_t rank_of(float distance, std::uint32_t ranks) {
    const std::uint32_t rank = (std::bit_cast<std::uint32_t>(1 + distance) >> 21) - (127 << 2);
    return std::min(rank, ranks - 1);
}

}  // namespace

Batcher::SeenGroup& Batcher::seen_group(const BlockStore& store, std::uint32_t group) {
    if (group >= seen_index_.size()) seen_index_.resize(store.group_count());
    if (seen_index_[group] == 0) {
        const GroupDescription& description = store.group(group).description;
        seen_groups_.push_back({description.order, distance_ranks, group,
                                static_cast<std::uint32_t>(cursors_.size())});
        cursors_.resize(cursors_.size() + description.levels.size() * audiences);
        seen_index_[group] = static_cast<std::uint32_t>(seen_groups_.size());
    }
    return seen_groups_[seen_index_[group] - 1];
}

void Batcher::add(BlockStore& store, std::uint32_t block, const SlotsPerView& seen, float distance,
                  const Point<World>& head) {
    const BlockHeader& header = store.header(block);
    Slots by_any = 0;
    Slots by_several = 0;
    for (const Slots slots : seen) {
        by_several |= by_any & slots;
        by_any |= slots;
    }
    if (store.group(header.group).description.blended) {
        const BlockBody& body = store.body(block);
        for_each_slot(header.levels_used, [&](std::uint32_t level) {
            for_each_slot(by_any & header.at_level[level], [&](std::uint32_t slot) {
                blended_.push_back({vergence::distance(body.spheres.get(slot).center, head),
                                    body.objects[slot], header.group, level});
            });
        });
        return;
    }
    const std::uint32_t rank = rank_of(distance, distance_ranks);
    SeenGroup& group = seen_group(store, header.group);
    group.rank = std::min(group.rank, rank);
    const auto add_runs = [&](Slots audience_slots, std::size_t audience) {
        if (audience_slots == 0) return;
        for_each_slot(header.levels_used, [&](std::uint32_t level) {
            const Slots slots = audience_slots & header.at_level[level];
            if (slots == 0) return;
            const auto cursor =
                static_cast<std::uint32_t>(group.first_cursor + level * audiences + audience);
            cursors_[cursor] += std::popcount(slots);
            runs_.push_back({slots, block, cursor, rank});
        });
    };
    add_runs(by_several, 0);
    if (by_any == by_several) return;
    for (std::size_t view = 0; view < max_views; ++view)
        add_runs(seen[view] & ~by_several, 1 + view);
}

std::uint32_t Batcher::lay_out_batches(const BlockStore& store, BatchList& list) {
    std::ranges::sort(seen_groups_, {}, [](const SeenGroup& seen) {
        return std::tuple(seen.order, seen.rank, seen.group);
    });
    std::uint32_t next = 0;
    for (const SeenGroup& seen : seen_groups_) {
        seen_index_[seen.group] = 0;
        const auto& levels = store.group(seen.group).description.levels;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            const std::size_t earlier_batches = list.batches.size();
            for (std::size_t audience = 0; audience < audiences; ++audience) {
                std::uint32_t& cursor = cursors_[seen.first_cursor + level * audiences + audience];
                const std::uint32_t count = cursor;
                if (count == 0) continue;
                const bool joins =
                    list.batches.size() > earlier_batches &&
                    list.batches.back().view == Batch::every_view &&
                    std::uint64_t{count} * levels[level].triangles < triangles_worth_a_draw;
                if (joins) {
                    list.batches.back().count += count;
                } else {
                    const auto view = audience == 0 ? Batch::every_view : audience - 1;
                    list.batches.push_back({seen.group, next, count,
                                            static_cast<std::uint8_t>(level),
                                            static_cast<std::uint8_t>(view)});
                }
                cursor = next;
                next += count;
            }
        }
    }
    return next;
}

// Near blocks go first, so that the depth test spares the GPU what they hide.
void Batcher::write_objects(const BlockStore& store, BatchList& list) {
    std::array<std::uint32_t, distance_ranks> starts{};
    for (const Run& run : runs_) ++starts[run.rank];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    runs_by_distance_.resize(runs_.size());
    for (const Run& run : runs_) runs_by_distance_[starts[run.rank]++] = run;

    for (const Run& run : runs_by_distance_) {
        const auto& objects = store.body(run.block).objects;
        std::uint32_t* next = &list.objects[cursors_[run.cursor]];
        if (~run.slots == 0) {
            next = std::ranges::copy(objects, next).out;
        } else {
            for_each_slot(run.slots, [&](std::uint32_t slot) { *next++ = objects[slot]; });
        }
        cursors_[run.cursor] = static_cast<std::uint32_t>(next - list.objects.data());
    }
}

void Batcher::append_blended(BatchList& list) {
    std::ranges::sort(blended_, {}, [](const BlendedObject& blended) {
        return std::pair(-blended.distance, blended.object);
    });
    for (const BlendedObject& blended : blended_) {
        if (list.batches.size() == list.opaque_batches ||
            list.batches.back().group != blended.group ||
            list.batches.back().level != blended.level) {
            list.batches.push_back({blended.group, static_cast<std::uint32_t>(list.objects.size()),
                                    0, static_cast<std::uint8_t>(blended.level)});
        }
        ++list.batches.back().count;
        list.objects.push_back(blended.object);
    }
}

void Batcher::finish(BlockStore& store, BatchList& list) {
    list.batches.clear();
    list.objects.resize(lay_out_batches(store, list));
    list.opaque_batches = list.batches.size();
    write_objects(store, list);
    append_blended(list);
    runs_.clear();
    seen_groups_.clear();
    cursors_.clear();
    blended_.clear();
}

}  // namespace vergence
