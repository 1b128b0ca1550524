// Integrals of the GGX specular lobe, for light from the sky.
#pragma once

#include <cstdint>

#include <vergence/math/vector.hpp>

namespace vergence::render {

/// The `index`th of `count` well-spread microfacet normals about +Z, distributed as D(h) cos(h).
Vec3 ggx_half_vector(std::uint32_t index, std::uint32_t count, float roughness);

/// D(h), for the cosine between `h` and the normal.
float ggx_density(float cosine, float roughness);

/// The share of light that the lobe reflects when seen at that cosine is `x` F0 + `y`.
Vec2 ggx_albedo(float view_cosine, float roughness);

}  // namespace vergence::render
