// OpenVR's render models as a glTF file.
#pragma once

#include <map>

#include <vergence/image/image.hpp>

#include "xr/openvr/api.hpp"

namespace vergence::openvr {

struct ModelPiece {
    std::string name;
    std::vector<RenderModel_Vertex_t> vertices;
    std::vector<std::uint16_t> indices;
    TextureID_t texture = -1;
};

/// A node for each piece, all at the origin. A piece whose texture is not there is plain.
std::string to_glb(const std::vector<ModelPiece>& pieces,
                   const std::map<TextureID_t, Image>& textures);

}  // namespace vergence::openvr
