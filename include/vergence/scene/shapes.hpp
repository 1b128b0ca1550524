// Simple meshes, centred on the origin, with Z up, normals and texture coordinates.
#pragma once

#include <vergence/scene/mesh.hpp>

namespace vergence {

Mesh make_box(const Vec3& size = {1, 1, 1});
/// Lies flat, facing +Z, with the top of its texture towards +Y.
Mesh make_plane(const Vec2& size = {1, 1});
/// Stands upright, facing -Y, as a billboard does.
Mesh make_quad(const Vec2& size = {1, 1});

// These are round about Z, in `segments` steps. Fewer than 3 throws `bad_argument`.

Mesh make_sphere(float radius = 0.5F, int segments = 32);
Mesh make_cylinder(float radius = 0.5F, float height = 1, int segments = 32);
/// Points towards +Z.
Mesh make_cone(float radius = 0.5F, float height = 1, int segments = 32);
/// `radius` reaches to the middle of the tube.
Mesh make_torus(float radius = 0.4F, float tube_radius = 0.1F, int segments = 32);
/// Lies flat, facing +Z. An inner radius of zero gives a disc.
Mesh make_ring(float inner_radius = 0.4F, float outer_radius = 0.5F, int segments = 32);

}  // namespace vergence
