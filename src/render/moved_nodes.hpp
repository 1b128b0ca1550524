// Packs the poses of moved nodes for place.comp.
#pragma once

#include "scene/hierarchy.hpp"

namespace vergence::render {

/// As place.comp reads it.
struct MovedBlock {
    std::uint32_t first_node;
    std::uint32_t moved;  ///< A bit for each node.
    std::uint32_t first_local;
};

/// The stores go past the cache, which spares reading what they replace. `packed` is aligned.
void pack_moved(std::span<const MovedBlock> blocks, const Hierarchy::Local* all,
                Hierarchy::Local* packed);

}  // namespace vergence::render
