// Making indexed triangle meshes cheaper to draw.
#pragma once

#include <vergence/scene/mesh.hpp>

namespace vergence {

/// Each level has about half the triangles of the one before. Open borders do not move.
std::vector<DetailLevel> make_detail_levels(const Mesh& mesh, const Sphere<Model>& bounds);

/// Reorders the triangles of the mesh and of its levels.
void order_for_vertex_cache(Mesh& mesh);

}  // namespace vergence
