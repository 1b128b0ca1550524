// Sends moved nodes to the GPU as they are stored, and has it work out their world transforms.
#pragma once

#include "render/frame_slot.hpp"
#include "render/kernels.hpp"
#include "scene/scene_data.hpp"

namespace vergence::render {

class Placer {
public:
    /// Starts up to `count` moves, each of a different node.
    void begin(FrameSlot& slot, std::size_t count);

    /// Not for a billboard.
    void add(const SceneData& scene, std::uint32_t node) {
        const std::uint32_t parent = scene.nodes.parent(node);
        if (parent != no_index && parent != last_parent_) add_parent(scene, parent);
        *next_++ = {scene.nodes.placement(node), node, scene.appearances[node].material,
                    parent == no_index ? 0 : last_place_};
    }

    void end(FrameSlot& slot, ComputeKernel& kernel, const BufferRange& instances) const;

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

    void add_parent(const SceneData& scene, std::uint32_t parent);

    Scratch<Move> moves_;
    Move* next_ = nullptr;
    std::vector<Affine<Model, World>> parents_;
    std::uint32_t last_parent_ = no_index;
    std::uint32_t last_place_ = 0;
};

}  // namespace vergence::render
