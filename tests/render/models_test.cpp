// From a glTF file to pixels.
#include <vergence/gltf/gltf.hpp>

#include "render/studio.hpp"
#include "support/gltf_builder.hpp"

namespace vergence::test {
namespace {

TEST(Models, ATextureIsUprightAndAMirroredNodeKeepsItsFront) {
    for (const int mirror : {1, -1}) {
        GltfBuilder file;
        file.accessor("VEC3", {-1, -1, -2, 1, -1, -2, 1, 1, -2, -1, 1, -2});
        file.accessor("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
        file.add("samplers", "{'magFilter':9728}");
        file.texture(encode_png({2, 2, {red, green, blue, white}}), ",'sampler':0");
        file.add("materials",
                 "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
                 "'extensions':{'KHR_materials_unlit':{}}}");
        file.show("{'attributes':{'POSITION':0,'TEXCOORD_0':1},'mode':6,'material':0}",
                  fmt::format(",'scale':[{},1,1]", mirror));
        Studio studio;
        studio.scene.add(decode_gltf(file.glb(), "card"));
        const Image picture = studio.picture();
        const float left = -0.5F * static_cast<float>(mirror);
        EXPECT_EQ(studio.at(picture, {left, 2, 0.5F}), red);
        EXPECT_EQ(studio.at(picture, {-left, 2, 0.5F}), green);
        EXPECT_EQ(studio.at(picture, {left, 2, -0.5F}), blue);
    }
}

}  // namespace
}  // namespace vergence::test
