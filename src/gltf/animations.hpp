#pragma once

#include "gltf/nodes.hpp"

namespace vergence::gltf {

/// Adds a clip for each of the file's animations, without the channels of nodes outside the scene.
void add_animations(Document& document, std::span<const AddedNode> nodes, Prefab& prefab);

}  // namespace vergence::gltf
