// The hierarchy, with its skins and lights.
#pragma once

#include "gltf/meshes.hpp"

namespace vergence::gltf {

/// What one of the file's nodes became in the prefab.
struct AddedNode {
    std::uint32_t first = no_part;  ///< The node itself, unless it is not in the scene.
    std::uint32_t end = no_part;    ///< Up to here come the children that show its mesh.
};

/// Adds the nodes of `scene`, or of the default scene. Returns an entry for each node of the file.
std::vector<AddedNode> add_nodes(Document& document, std::optional<std::uint32_t> scene,
                                 Meshes& meshes, Prefab& prefab);

/// Refuses vertices that name joints which their skin lacks. The meshes must be ready.
void check_joints(const Document& document, std::span<const AddedNode> nodes, const Prefab& prefab);

}  // namespace vergence::gltf
