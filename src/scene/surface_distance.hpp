// How far one set of triangles strays from another over the same vertices.
#pragma once

#include <cstdint>
#include <span>

#include <vergence/scene/mesh.hpp>

namespace vergence {

/// The greatest distance from a vertex of `fine` to the nearest triangle of `coarse`. A triangle
/// counts as further if it shows the vertex's normal or texture coordinates wrongly.
float furthest_from_surface(const Mesh& mesh, std::span<const std::uint32_t> fine,
                            std::span<const std::uint32_t> coarse);

/// The greatest distance from a vertex of `fine` to the nearest vertex of `coarse`.
float furthest_from_vertices(const Mesh& mesh, std::span<const std::uint32_t> fine,
                             std::span<const std::uint32_t> coarse);

}  // namespace vergence
