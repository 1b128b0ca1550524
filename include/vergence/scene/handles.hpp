// Names for what a scene holds. Each is valid only in the scene that gave it out.
#pragma once

#include <vergence/core/handle.hpp>

namespace vergence {

using Node = Handle<struct NodeTag>;
using MeshId = Handle<struct Mesh>;
using TextureId = Handle<struct Texture>;
using MaterialId = Handle<struct Material>;
using SkinId = Handle<struct Skin>;

}  // namespace vergence
