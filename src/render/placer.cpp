#include "render/placer.hpp"

namespace vergence::render {

void Placer::begin(FrameSlot& slot, std::size_t count) {
    moves_ = slot.scratch<Move>(count);
    next_ = moves_.data;
    parents_.assign(1, {});
    last_parent_ = no_index;
}

void Placer::add_parent(const SceneData& scene, std::uint32_t parent) {
    last_parent_ = parent;
    last_place_ = static_cast<std::uint32_t>(parents_.size());
    parents_.push_back(scene.nodes.model_to_world(parent));
}

void Placer::end(FrameSlot& slot, ComputeKernel& kernel, const BufferRange& instances) const {
    const auto count = static_cast<std::size_t>(next_ - moves_.data);
    if (count == 0) return;
    // The shader takes their number from the size of the range.
    const BufferRange written{moves_.range.buffer, moves_.range.offset, count * sizeof(Move)};
    slot.order_uploads();
    kernel.bind(slot.uploads(), {{written}, {instances}, {slot.copy(parents_)}});
    ComputeKernel::dispatch_row(slot.uploads(), (count + group_size - 1) / group_size);
}

}  // namespace vergence::render
