#include "interact/subtree.hpp"

#include <vergence/math/overlap.hpp>

#include "core/fail.hpp"

namespace vergence {

std::vector<Node> nodes_within(const Scene& scene, Node root) {
    std::vector<Node> found = root ? std::vector{root} : scene.children();
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Node child : scene.children(found[next])) found.push_back(child);
    }
    return found;
}

std::vector<Node> nodes_with_meshes(const Scene& scene, Node root) {
    std::vector<Node> nodes = nodes_within(scene, root);
    std::erase_if(nodes, [&](Node node) { return !scene.mesh_of(node); });
    return nodes;
}

bool is_within(const Scene& scene, Node node, Node root) {
    while (node && node != root) node = scene.parent(node);
    return node == root;
}

bool is_shown(const Scene& scene, Node node) {
    if (!scene.contains(node)) return false;
    while (node && scene.is_enabled(node)) node = scene.parent(node);
    return !node;
}

Affine<Model, Model> transform_within(const Scene& scene, Node node, Node root) {
    return node == root ? Affine<Model, Model>{}
                        : scene.model_to_world(node) * inverse(scene.model_to_world(root));
}

Box<Model> own_bounds(const Scene& scene, Node root) {
    const std::string_view name = scene.name(root);
    Box<Model> all;
    for (const Node node : nodes_with_meshes(scene, root)) {
        const Box<Model> box =
            transformed(scene.mesh(scene.mesh_of(node)).box(), transform_within(scene, node, root));
        if (box.is_empty()) continue;
        all.include(box.min);
        all.include(box.max);
    }
    if (all.is_empty()) {
        fail(ErrorCode::bad_argument, "the node '{}' has no mesh at or under it to give it a shape",
             name);
    }
    return all;
}

void set_world_placement(Scene& scene, Node node, const Placement<Model, World>& placement) {
    if (const Node parent = scene.parent(node)) {
        const auto parent_to_world = relabel<Parent, World>(scene.model_to_world(parent));
        scene.set_placement(node, decompose(placement * inverse(parent_to_world)));
    } else {
        scene.set_placement(
            node, {relabel<Parent>(placement.position), placement.rotation, placement.scale});
    }
}

}  // namespace vergence
