#include <vergence/scene/prefab.hpp>

#include <algorithm>

namespace vergence {
namespace {

using NodeToPrefab = Affine<Model, Model>;

std::vector<NodeToPrefab> nodes_to_prefab(const Prefab& prefab) {
    std::vector<NodeToPrefab> transforms;
    transforms.reserve(prefab.nodes.size());
    for (const PrefabNode& node : prefab.nodes) {
        const auto local = relabel<Model, Model>(to_affine(node.placement));
        transforms.push_back(node.parent == no_part ? local : local * transforms[node.parent]);
    }
    return transforms;
}

/// True if no corner of `box`, once moved, is outside `bounds`.
bool holds_moved_box(const Box<Model>& bounds, const Box<Model>& box, const NodeToPrefab& move) {
    Box<Model> grown = bounds;
    for (const float x : {box.min.x, box.max.x}) {
        for (const float y : {box.min.y, box.max.y}) {
            for (const float z : {box.min.z, box.max.z})
                grown.include(Point<Model>{x, y, z} * move);
        }
    }
    return grown.min == bounds.min && grown.max == bounds.max;
}

Point<Model> morphed_position(const Mesh& mesh, std::span<const float> weights,
                              std::size_t vertex) {
    Vec3 position = mesh.positions[vertex];
    for (std::size_t i = 0; i < std::min(weights.size(), mesh.morph_targets.size()); ++i) {
        const std::vector<Vec3>& offsets = mesh.morph_targets[i].positions;
        if (!offsets.empty()) position += offsets[vertex] * weights[i];
    }
    return Point<Model>(position);
}

void include_node(Box<Model>& bounds, const Prefab& prefab, std::size_t index,
                  std::span<const NodeToPrefab> transforms) {
    const PrefabNode& node = prefab.nodes[index];
    const PreparedMesh& prepared = *prefab.meshes[node.mesh];
    const Mesh& mesh = prepared.mesh();
    const bool is_skinned = node.skin != no_part && !mesh.joints.empty();
    const bool is_morphed =
        std::ranges::any_of(node.morph_weights, [](float weight) { return weight != 0; });
    if (!is_skinned && !is_morphed && holds_moved_box(bounds, prepared.box(), transforms[index])) {
        return;
    }
    const auto include_vertex = [&](std::size_t vertex) {
        const Point<Model> position = morphed_position(mesh, node.morph_weights, vertex);
        if (!is_skinned) return bounds.include(position * transforms[index]);
        const PrefabSkin& skin = prefab.skins[node.skin];
        Vec3 sum;
        for (int i = 0; const std::uint16_t joint : mesh.joints[vertex]) {
            const auto moved =
                position * skin.mesh_to_joint[joint] * transforms[skin.joints[joint]];
            sum += moved.xyz() * mesh.weights[vertex][i++];
        }
        bounds.include(Point<Model>(sum));
    };
    std::ranges::for_each(mesh.indices, include_vertex);
    if (!mesh.indices.empty()) return;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) include_vertex(vertex);
}

}  // namespace

PrefabMeasures measure(const Prefab& prefab) {
    check_prefab(prefab);
    const std::vector<NodeToPrefab> transforms = nodes_to_prefab(prefab);
    PrefabMeasures measures;
    for (std::size_t i = 0; i < prefab.nodes.size(); ++i) {
        if (prefab.nodes[i].mesh == no_part) continue;
        const Mesh& mesh = prefab.meshes[prefab.nodes[i].mesh]->mesh();
        const std::size_t drawn =
            mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
        std::uint64_t& count = mesh.topology == Topology::triangles ? measures.triangles
                               : mesh.topology == Topology::lines   ? measures.lines
                                                                    : measures.points;
        count += drawn / corners_of(mesh.topology);
        include_node(measures.bounds, prefab, i, transforms);
    }
    return measures;
}

}  // namespace vergence
