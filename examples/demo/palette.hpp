// The demo's materials, and its ways of putting shapes in place.
#pragma once

#include <vergence/vergence.hpp>

namespace demo {

using namespace vergence;

struct Palette {
    explicit Palette(Scene& scene);

    MaterialId paving, masonry, marble, wood, terracotta, leaves, water;
    MaterialId gold, copper, steel, slate, red, teal, yellow;
};

/// From one corner to the opposite one. Its textures keep their size, and line up with its
/// neighbours'.
Node add_block(Scene& scene, Node parent, MaterialId material, const Vec3& low, const Vec3& high);

}  // namespace demo
