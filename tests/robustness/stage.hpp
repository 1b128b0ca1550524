// What the tests of faults draw.
#pragma once

#include <vergence/gltf/gltf.hpp>
#include <vergence/scene/shapes.hpp>
#include <vergence/testing/session.hpp>

#include "support/gltf_builder.hpp"
#include "support/messages.hpp"

namespace vergence::test {

inline constexpr Pixel card_color{255, 0, 255, 255};

/// An unlit, textured and morphing card that fills the middle of the view.
inline std::string card_file(std::uint32_t texture_side = 4) {
    GltfBuilder file;
    file.accessor("VEC3", {-1, 0, -2, 1, 0, -2, 1, 3, -2, -1, 3, -2});
    file.accessor("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    file.texture(encode_png(Image::filled(texture_side, texture_side, card_color)));
    file.add("materials",
             "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
             "'extensions':{'KHR_materials_unlit':{}}}");
    file.show(
        "{'attributes':{'POSITION':0,'TEXCOORD_0':1},'mode':6,'material':0,'targets':[{'POSITION':"
        "0}]}",
        ",'weights':[0.1]");
    return file.glb();
}

inline bool shows_card(const Image& picture) {
    return picture.at(picture.width / 4, picture.height / 2) == card_color;
}

}  // namespace vergence::test
