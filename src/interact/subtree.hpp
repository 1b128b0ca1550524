// A node and what is under it, taken as one thing.
#pragma once

#include <vergence/scene/scene.hpp>

namespace vergence {

/// At and under `root`, or everywhere if it is null.
std::vector<Node> nodes_within(const Scene& scene, Node root);
std::vector<Node> nodes_with_meshes(const Scene& scene, Node root);

/// Whether `node` is `root` or under it.
bool is_within(const Scene& scene, Node node, Node root);

/// Whether the node is still there, and neither it nor an ancestor is disabled.
bool is_shown(const Scene& scene, Node node);

/// From the space of `node` to that of `root`, which it is within.
Affine<Model, Model> transform_within(const Scene& scene, Node node, Node root);

/// Round the meshes at and under the node, in its own space. Throws `bad_argument` if it has none.
Box<Model> own_bounds(const Scene& scene, Node root);

/// Like `Scene::set_world_pose`, with the scale too.
void set_world_placement(Scene& scene, Node node, const Placement<Model, World>& placement);

}  // namespace vergence
