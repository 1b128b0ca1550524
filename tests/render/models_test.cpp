// From a glTF file to pixels.
#include <algorithm>

#include <nlohmann/json.hpp>

#include <vergence/core/files.hpp>
#include <vergence/gltf/gltf.hpp>

#include "render/studio.hpp"
#include "support/folders.hpp"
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

TEST(Models, EveryIndexedModelDrawsSomething) {
    SKIP_WITHOUT_TEST_DATA();
    Studio studio;
    studio.size = {32, 32};
    const Image empty = studio.picture();
    const auto rows = nlohmann::json::parse(read_file(data_file("gltf/index.json"), 1 << 24));
    ASSERT_FALSE(rows.empty());
    for (const auto& row : rows) {
        if (!row.value("loadable", true)) continue;
        const std::string name = row["file"];
        const Prefab prefab = load_gltf(data_file("gltf/" + name));
        const Box<Model> bounds = measure(prefab).bounds;
        const float size = length(bounds.size());
        studio.viewpoint.near_distance = size / 100;
        studio.look_from(relabel<World>(bounds.center()) +
                         Direction<World>{0.2F, -0.7F, 0.2F} * size);
        const Node root = studio.scene.add(prefab).root;
        const bool is_cut_away = std::ranges::all_of(prefab.materials, [](const auto& entry) {
            return entry.material.alpha_mode == AlphaMode::mask && entry.material.alpha_cutoff > 1;
        });
        EXPECT_EQ(studio.picture() == empty, is_cut_away) << name;
        studio.scene.remove(root);
    }
}

}  // namespace
}  // namespace vergence::test
