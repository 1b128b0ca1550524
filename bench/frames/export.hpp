// A workload in the forms that Vergence's users have their scenes in.
#pragma once

#include <vergence/scene/prefab.hpp>

#include "frames/workload.hpp"

namespace bench {

/// The meshes, textures and materials, in the workload's order, with no nodes.
Prefab to_prefab(const Workload& workload, Shading shading);

/// A plain binary glTF file, with a node for each object.
void write_gltf(const Workload& workload, const std::string& path);

}  // namespace bench
