#pragma once

#include <vergence/math/products.hpp>
#include <vergence/math/shapes.hpp>

namespace vergence::render {

/// The most that a linear map can lengthen a vector is the root of the largest eigenvalue of M M^T.
/// Gershgorin's theorem bounds that by the largest row sum, which is exact unless there is shear.
inline Sphere<World> world_bounds(const Sphere<Model>& sphere,
                                  const Affine<Model, World>& model_to_world) {
    const Vec3 x = model_to_world.linear.row(0);
    const Vec3 y = model_to_world.linear.row(1);
    const Vec3 z = model_to_world.linear.row(2);
    const float xy = std::abs(dot(x, y));
    const float yz = std::abs(dot(y, z));
    const float zx = std::abs(dot(z, x));
    const float stretch =
        scalar::max(dot(x, x) + xy + zx, scalar::max(dot(y, y) + xy + yz, dot(z, z) + yz + zx));
    return {sphere.center * model_to_world, sphere.radius * std::sqrt(stretch)};
}

}  // namespace vergence::render
