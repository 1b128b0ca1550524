#include "interact/triangle_tree.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <vergence/core/parallel.hpp>

#include "interact/subtree.hpp"

namespace vergence {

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

std::vector<Node> nodes_with_triangles(const Scene& scene, Node root) {
    std::vector<Node> nodes = nodes_with_meshes(scene, root);
    std::erase_if(nodes, [&](Node node) {
        const Mesh& mesh = scene.mesh(scene.mesh_of(node)).mesh();
        return mesh.topology != Topology::triangles ||
               (mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size()) < 3;
    });
    return nodes;
}

std::vector<std::shared_ptr<TriangleTree>> trees_of(const Scene& scene,
                                                    std::span<const Node> nodes) {
    std::unordered_map<std::uint32_t, std::size_t> first_with_mesh;
    std::vector<std::pair<std::size_t, const PreparedMesh*>> to_build;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const MeshId mesh = scene.mesh_of(nodes[i]);
        if (first_with_mesh.emplace(mesh.index, i).second)
            to_build.emplace_back(i, &scene.mesh(mesh));
    }
    std::vector<std::shared_ptr<TriangleTree>> trees(nodes.size());
    parallel_for(to_build.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            trees[to_build[i].first] = std::make_shared<TriangleTree>(*to_build[i].second);
        }
    });
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        trees[i] = trees[first_with_mesh[scene.mesh_of(nodes[i]).index]];
    }
    return trees;
}

}  // namespace vergence
