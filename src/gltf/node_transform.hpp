// Where nodes and their instances stand, in house axes.
#pragma once

#include <vergence/math/transform.hpp>

#include "gltf/document.hpp"

namespace vergence::gltf {

struct NodeTransform {
    Placement<Model, Parent> placement{};
    /// No one placement can shear. A matrix that does is this rotation, and then the placement.
    std::optional<Quat> first_rotation{};
};

NodeTransform read_node_transform(const Element& node);

/// EXT_mesh_gpu_instancing.
std::vector<Placement<Model, Parent>> read_instances(Document& document, const Element& extension);

/// From a column-major matrix for column vectors.
Affine<Model, Model> to_house_transform(const std::array<float, 16>& matrix);

}  // namespace vergence::gltf
