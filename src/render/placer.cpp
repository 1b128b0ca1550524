#include "render/placer.hpp"

namespace vergence::render {

static_assert(sizeof(Hierarchy::Local) == 8 * sizeof(float) &&
              sizeof(Affine<Model, World>) == 12 * sizeof(float));

const IndexSet& Placer::take_moves(const Hierarchy& nodes, FrameSlot& slot) {
    adopted_.resize(IndexSet::block_of(nodes.capacity()) + 1);
    casters_.resize(adopted_.size());
    rest_.allow(nodes.capacity());
    rest_.clear();
    blocks_.clear();
    took_a_caster_ = false;
    for (const std::uint32_t block : nodes.reshaped().blocks()) {
        adopted_[block] &= ~nodes.reshaped().bits(block);
        casters_[block] &= adopted_[block];
    }
    std::uint32_t count = 0;
    for (const std::uint32_t block : nodes.changes().blocks()) {
        const std::uint32_t changed = nodes.changes().bits(block);
        const std::uint32_t moved = changed & adopted_[block];
        if (moved != changed) rest_.insert(block, changed & ~moved);
        if (moved == 0) continue;
        blocks_.emplace_back() = {block * IndexSet::block_size, moved, count};
        count += std::popcount(moved);
        took_a_caster_ = took_a_caster_ || (moved & casters_[block]) != 0;
    }
    if (count == 0) return rest_;
    const auto room = slot.scratch<Hierarchy::Local>(count);
    pack_moved(blocks_, nodes.locals().data(), room.data);
    locals_ = room.range;
    return rest_;
}

void Placer::adopt(const Hierarchy& nodes, std::uint32_t node, bool casts_shadow) {
    adopted_[IndexSet::block_of(node)] |= IndexSet::bit_of(node);
    if (casts_shadow) casters_[IndexSet::block_of(node)] |= IndexSet::bit_of(node);
    const std::uint32_t parent = nodes.locals()[node].parent_world;
    if (parent == no_index || (parent < is_followed_.size() && is_followed_[parent])) return;
    is_followed_.resize(nodes.worlds().size());
    is_followed_[parent] = true;
    stale_parents_.allow(is_followed_.size());
    stale_parents_.insert(parent);
}

void Placer::send_parents(FrameSlot& slot, const Hierarchy& nodes) {
    rest_.for_each([&](std::uint32_t node) {
        if (!nodes.has(node, Hierarchy::has_children)) return;
        const std::uint32_t parent = nodes.world_of(node);
        if (parent < is_followed_.size() && is_followed_[parent]) stale_parents_.insert(parent);
    });
    parents_.begin_writes(slot, stale_parents_.count());
    stale_parents_.for_each(
        [&](std::uint32_t parent) { parents_.write(parent, nodes.worlds()[parent]); });
    parents_.end_writes(slot);
    stale_parents_.clear();
}

void Placer::send(const gpu::Device& device, FrameSlot& slot, const Hierarchy& nodes,
                  ComputeKernel& kernel, const BufferRange& instances) {
    parents_.reserve(device, slot, is_followed_.size());
    if (!is_followed_.empty()) send_parents(slot, nodes);
    if (blocks_.empty()) return;
    const Scratch<MovedBlock> blocks = slot.scratch<MovedBlock>(blocks_.size());
    std::ranges::copy(blocks_, blocks.data);
    constexpr std::size_t blocks_in_group = 4;
    slot.order_uploads();
    kernel.bind(slot.uploads(),
                {{blocks.first(blocks_.size())}, {locals_}, {parents_.range()}, {instances}});
    ComputeKernel::dispatch_row(slot.uploads(),
                                (blocks_.size() + blocks_in_group - 1) / blocks_in_group);
}

}  // namespace vergence::render
