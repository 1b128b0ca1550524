#include "loose_things.hpp"

#include <algorithm>

#include <vergence/math/overlap.hpp>

namespace vergence::cli {
namespace {

bool can_be_lifted(const Box<World>& box) {
    constexpr float widest = 1.5F;
    const Direction<World> size = box.size();
    return !box.is_empty() && std::max({size.x, size.y, size.z}) <= widest;
}

}  // namespace

std::vector<Node> loose_things(const Scene& scene, const Prefab& prefab,
                               const PrefabInstance& instance) {
    if (can_be_lifted(scene.bounds(instance.root))) return {instance.root};
    if (!prefab.animations.empty() || !prefab.skins.empty()) return {};

    // Children come after their parents, so one pass backwards gives every subtree's box.
    std::vector<Box<World>> boxes(prefab.nodes.size());
    for (std::size_t i = boxes.size(); i-- > 0;) {
        const PrefabNode& node = prefab.nodes[i];
        const auto include = [](Box<World>& outer, const Box<World>& inner) {
            if (inner.is_empty()) return;
            outer.include(inner.min);
            outer.include(inner.max);
        };
        if (node.mesh != no_part) {
            include(boxes[i], transformed(prefab.meshes[node.mesh]->box(),
                                          scene.model_to_world(instance.nodes[i])));
        }
        if (node.parent != no_part) include(boxes[node.parent], boxes[i]);
    }
    std::vector<Node> things;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::uint32_t parent = prefab.nodes[i].parent;
        if (can_be_lifted(boxes[i]) && (parent == no_part || !can_be_lifted(boxes[parent]))) {
            things.push_back(instance.nodes[i]);
        }
    }
    return things;
}

}  // namespace vergence::cli
