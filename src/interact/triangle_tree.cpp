#include "interact/triangle_tree.hpp"

#include <algorithm>
#include <numeric>

namespace vergence {

bool TriangleTree::has_triangles(const Mesh& mesh) {
    return mesh.topology == Topology::triangles &&
           (mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size()) >= 3;
}

TriangleTree::TriangleTree(const PreparedMesh& mesh)
    : box_(mesh.box()), positions_(mesh.mesh().positions), indices_(mesh.mesh().indices) {
    if (indices_.empty()) {
        indices_.resize(positions_.size());
        std::iota(indices_.begin(), indices_.end(), 0U);
    }
    // A leaf of Bullet's compact tree has only so many bits for a triangle's number in its part.
    constexpr std::size_t part_size = std::size_t{1} << (31 - MAX_NUM_PARTS_IN_BITS);
    const std::size_t triangles = indices_.size() / 3;
    for (std::size_t first = 0; first < triangles; first += part_size) {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(std::min(part_size, triangles - first));
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(&indices_[3 * first]);
        part.m_triangleIndexStride = 3 * sizeof(std::uint32_t);
        part.m_numVertices = static_cast<int>(positions_.size());
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(positions_.data());
        part.m_vertexStride = sizeof(Vec3);
        part.m_vertexType = PHY_FLOAT;
        parts_.addIndexedMesh(part);
    }
    // Otherwise Bullet goes through every triangle six times to find it.
    parts_.setPremadeAabb(to_bullet(box_.min), to_bullet(box_.max));
    shape_.emplace(&parts_, true);
}

}  // namespace vergence
