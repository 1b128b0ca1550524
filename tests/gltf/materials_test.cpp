#include <webp/encode.h>

#include "loading.hpp"

namespace vergence::test {
namespace {

const Image two_pixels{2, 1, {{255, 0, 0, 255}, {1, 2, 3, 128}}};

Prefab with_material(GltfBuilder file, std::string_view material) {
    file.add("materials", material);
    file.show("{'attributes':{'POSITION':0},'material':0}");
    return load(file);
}

TEST(Materials, TheDefaultIsRoughWhiteMetal) {
    GltfBuilder file = with_triangle();
    file.show(plain_primitive);
    EXPECT_EQ(load(file).materials.at(0).material, (Material{.metallic = 1, .roughness = 1}));
}

TEST(Materials, FactorsAndModesAreRead) {
    const Prefab prefab = with_material(
        with_triangle(),
        "{'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,1,0.75],'metallicFactor':0.25,"
        "'roughnessFactor':0.5},'emissiveFactor':[1,0.5,0],'alphaMode':'MASK','alphaCutoff':0.125,"
        "'doubleSided':true,'extensions':{'KHR_materials_unlit':{},"
        "'KHR_materials_emissive_strength':{'emissiveStrength':4}}}");
    EXPECT_EQ(prefab.materials.at(0).material, (Material{.base_color = {0.5F, 0.25F, 1, 0.75F},
                                                         .metallic = 0.25F,
                                                         .roughness = 0.5F,
                                                         .emissive = {4, 2, 0},
                                                         .shading = Shading::unlit,
                                                         .alpha_mode = AlphaMode::mask,
                                                         .alpha_cutoff = 0.125F,
                                                         .double_sided = true}));
}

TEST(Materials, EachMapGetsItsOwnTextureAndTransform) {
    GltfBuilder file = with_triangle();
    for (std::uint32_t width = 1; width <= 5; ++width)
        file.texture(encode_png(Image::filled(width, 1)));
    const Prefab prefab = with_material(
        file,
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':4},'metallicRoughnessTexture':{'"
        "index':3}},"
        "'normalTexture':{'index':2,'scale':2},'occlusionTexture':{'index':1,'strength':0.5},"
        "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':"
        "{'offset':[1,2],'rotation':0.5,'scale':[3,4],'texCoord':1}}}}");
    const auto& [material, textures] = prefab.materials.at(0);
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_EQ(prefab.textures.at(textures[i]).image->width, 5 - i);
    EXPECT_EQ(material.normal_scale, 2);
    EXPECT_EQ(material.occlusion_strength, 0.5F);
    EXPECT_EQ(
        material.emissive_map,
        (TextureMap{.uv_set = 1, .offset = {1, 2}, .rotation = radians(0.5F), .scale = {3, 4}}));
}

TEST(Materials, TexturesShareAnImageButKeepTheirSamplers) {
    GltfBuilder file = with_triangle();
    file.texture(encode_png(two_pixels));
    file.add("textures", "{'source':0,'sampler':0}");
    file.add("samplers", "{'magFilter':9728,'minFilter':9985,'wrapS':33071,'wrapT':33648}");
    const Prefab prefab =
        with_material(file, "{'normalTexture':{'index':0},'emissiveTexture':{'index':1}}");
    EXPECT_EQ(*prefab.textures.at(0).image, two_pixels);
    EXPECT_EQ(prefab.textures.at(0).image, prefab.textures.at(1).image);
    EXPECT_EQ(prefab.textures[0].sampler, Sampler{});
    EXPECT_EQ(prefab.textures[1].sampler, (Sampler{Filter::nearest, Filter::linear,
                                                   MipFilter::nearest, Wrap::clamp, Wrap::mirror}));
}

TEST(Materials, AWebpImageIsTakenBeforeItsFallback) {
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(two_pixels.pixels[0].data(), 2, 1, 8, &encoded);
    GltfBuilder file = with_triangle();
    file.texture({reinterpret_cast<const char*>(encoded), size});
    WebPFree(encoded);
    file.texture(encode_png(Image::filled(1, 1)),
                 ",'extensions':{'EXT_texture_webp':{'source':0}}");
    EXPECT_EQ(*with_material(file, "{'emissiveTexture':{'index':1}}").textures.at(0).image,
              two_pixels);
}

TEST(Materials, AThirdSetOfCoordinatesTakesThePlaceOfAnUnusedOne) {
    GltfBuilder file;
    file.accessor("VEC3", {0, 0, 0});
    for (const float set : {0.0F, 1.0F, 2.0F}) file.accessor("VEC2", {set, set});
    file.texture(encode_png(two_pixels));
    file.add("materials",
             "{'normalTexture':{'index':0,'texCoord':2},'emissiveTexture':{'index':0}}");
    file.show(
        "{'mode':0,'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2,'TEXCOORD_"
        "2':3}}");
    EXPECT_EQ(load(file).materials.at(0).material.normal_map.uv_set, 1);
    EXPECT_EQ(first_mesh(file).uv0.at(0), (Vec2{0, 0}));
    EXPECT_EQ(first_mesh(file).uv1.at(0), (Vec2{2, 2}));
}

}  // namespace
}  // namespace vergence::test
