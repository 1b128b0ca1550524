// Sends moved nodes to the GPU as they are stored, and has it work out their world transforms.
#pragma once

#include "render/frame_slot.hpp"
#include "render/kernels.hpp"
#include "scene/scene_data.hpp"

namespace vergence::render {

class Placer {
public:
    /// Starts up to `count` moves, each of a different node.
    void begin(FrameSlot& slot, std::size_t count) {
        moves_ = slot.scratch<Move>(count);
        next_ = moves_.data;
        parents_.assign(1, {});
        last_parent_ = no_index;
    }

    /// Not for a billboard.
    void add(const SceneData& scene, std::uint32_t node) {
        const std::uint32_t parent = scene.nodes.parent(node);
        if (parent != no_index && std::exchange(last_parent_, parent) != parent) [[unlikely]] {
            parents_.push_back(scene.nodes.model_to_world(parent));
        }
        *next_++ = {scene.nodes.placement(node), node, scene.appearances[node].material,
                    parent == no_index ? 0 : static_cast<std::uint32_t>(parents_.size() - 1)};
    }

    void end(FrameSlot& slot, ComputeKernel& kernel, const BufferRange& instances) const {
        const auto count = static_cast<std::size_t>(next_ - moves_.data);
        if (count == 0) return;
        // The shader takes their number from the size of the range.
        const BufferRange written{moves_.range.buffer, moves_.range.offset, count * sizeof(Move)};
        slot.order_uploads();
        kernel.bind(slot.uploads(), {{written}, {instances}, {slot.copy(parents_)}});
        ComputeKernel::dispatch_row(slot.uploads(), (count + group_size - 1) / group_size);
    }

private:
    static constexpr std::size_t group_size = 128;

    // As place.comp reads it.
    struct Move {
        Placement<Model, Parent> placement;
        std::uint32_t node;
        std::uint32_t material;
        std::uint32_t parent;  // In `parents_`, whose first is the world itself.
    };
    static_assert(sizeof(Move) == 13 * sizeof(float) &&
                  sizeof(Affine<Model, World>) == 12 * sizeof(float));

    Scratch<Move> moves_;
    Move* next_ = nullptr;
    std::vector<Affine<Model, World>> parents_;
    std::uint32_t last_parent_ = no_index;
};

}  // namespace vergence::render
