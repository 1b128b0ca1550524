// How far one set of triangles strays from another over the same vertices.
#pragma once

#include <cstdint>
#include <span>

#include <vergence/math/vector.hpp>

namespace vergence {

/// The greatest distance from a vertex of `fine` to the nearest triangle of `coarse`.
float furthest_from_surface(std::span<const Vec3> positions, std::span<const std::uint32_t> fine,
                            std::span<const std::uint32_t> coarse);

/// The greatest distance from a vertex of `fine` to the nearest vertex of `coarse`.
float furthest_from_vertices(std::span<const Vec3> positions, std::span<const std::uint32_t> fine,
                             std::span<const std::uint32_t> coarse);

}  // namespace vergence
