// How far one set of triangles strays from another over the same vertices.
#pragma once

#include <cstdint>
#include <span>

#include <vergence/scene/mesh.hpp>

namespace vergence {

// Both give the least distance that holds for the vertices that `coarse` drops, except that one in
// 200 may lie up to twice as far.

/// From a vertex of `fine` to the nearest triangle of `coarse`. A triangle counts as further if it
/// shows the vertex's normal or texture coordinates wrongly.
float distance_from_surface(const Mesh& mesh, std::span<const std::uint32_t> fine,
                            std::span<const std::uint32_t> coarse);

/// From a vertex of `fine` to the nearest vertex of `coarse`.
float distance_from_vertices(const Mesh& mesh, std::span<const std::uint32_t> fine,
                             std::span<const std::uint32_t> coarse);

}  // namespace vergence
