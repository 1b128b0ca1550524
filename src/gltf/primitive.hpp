// From a primitive to a mesh.
#pragma once

#include <vergence/scene/mesh.hpp>

#include "gltf/document.hpp"

namespace vergence::gltf {

/// Which of a primitive's sets of texture coordinates become `uv0` and `uv1`.
using UvSets = std::array<std::size_t, 2>;

/// Equal for primitives that give the same mesh, and empty for one that draws nothing.
std::vector<std::size_t> identify_geometry(const Document& document, const Element& primitive,
                                           const UvSets& uv_sets);

/// In house axes, as lists, and with only the vertices that are drawn.
Mesh read_primitive(Document& document, const Element& primitive, const UvSets& uv_sets);

}  // namespace vergence::gltf
