#include <random>

#include "loading.hpp"

namespace vergence::test {
namespace {

/// A triangle's file with one more entry in a list.
GltfBuilder with_entry(const std::string& list, std::string_view json) {
    GltfBuilder file = with_triangle();
    file.add(list, json);
    return file;
}

TEST(Refusals, TheMessageNamesTheFileAndTheElement) {
    const std::array<const char*, 3> cases[] = {
        {"accessors", "{'bufferView':0,'type':'VEC3','componentType':5126,'count':4}",
         "'test.glb', accessors[1]: it ends at byte 48, but its buffer view has 36"},
        {"accessors", "{'bufferView':7,'type':'VEC3','componentType':5126,'count':1}",
         "accessors[1].bufferView: names bufferViews[7]"},
        {"accessors", "{'type':'VEC3','componentType':5126,'count':-1}",
         "accessors[1].count: must be a whole"},
        {"accessors", "{'type':'VEC5','componentType':5126,'count':1}", "'VEC5' is not one of"},
        {"accessors", "{'type':'VEC3','componentType':1,'count':1}", "1 is not a component type"},
        {"accessors", "{'type':'VEC3','count':1}", "accessors[1]: \"componentType\" is missing"},
        {"accessors",
         "{'type':'SCALAR','componentType':5126,'count':2,'sparse':{'count':1,'indices':"
         "{'bufferView':0,'byteOffset':12,'componentType':5125},'values':{'bufferView':0}}}",
         "sparse.indices: it replaces element 1065353216 of 2"},
        {"bufferViews", "{'buffer':0,'byteOffset':4,'byteLength':36}",
         "bufferViews[1]: it ends at byte 40"},
        {"nodes", "{'children':[0]}", "nodes[0]: it is its own ancestor"},
        {"nodes", "{'children':[1]},{'children':[2]},{'children':[0]}", "cycle"},
        {"nodes", "{'children':[2]},{'children':[2]},{}",
         "nodes[1].children[0]: nodes[2] is already a child"},
        {"nodes", "{'mesh':0}", "nodes[0].mesh: names meshes[0], but that list has 0 entries"},
        {"nodes", "{'translation':[0,1e39,0]}", "nodes[0].translation[1]: 1e+39 is not finite"},
        {"nodes", "{'scale':[1,1]}", "nodes[0].scale: must have 3 numbers"},
        {"nodes", "{'name':5}", "nodes[0].name: must be text"},
        {"nodes", "{'scale':[NaN,1,1]}", "'test.glb' is not valid JSON"},
        {"samplers", "{'wrapS':1}", "samplers[0].wrapS: 1 is not a wrapping mode"}};
    for (const auto& [list, json, words] : cases) {
        EXPECT_TRUE(is_refused(with_entry(list, json), words)) << json;
    }
}

TEST(Refusals, BadPrimitives) {
    const std::array<const char*, 2> cases[] = {
        {"{'attributes':{'POSITION':0},'indices':1}",
         "meshes[0].primitives[0]: it has 3 vertices but an index of 3"},
        {"{'attributes':{'POSITION':2}}", "accessors[2]: element 1 is not finite"},
        {"{'attributes':{'POSITION':1}}", "POSITION: its accessor must have 3 components"},
        {"{'attributes':{'POSITION':0,'TEXCOORD_0':3}}",
         "TEXCOORD_0: it has 1 elements for 3 positions"},
        {"{'attributes':{'POSITION':0},'mode':7}", "7 is not a primitive mode"},
        {"{'attributes':{'POSITION':0},'material':0}",
         "images[0]: 'embedded data' is a damaged image"}};
    for (const auto& [primitive, words] : cases) {
        GltfBuilder file = with_triangle();
        file.accessor<std::uint8_t>("SCALAR", {0, 1, 3});
        file.accessor("VEC3", {0, 0, 0, 0, std::nanf(""), 0, 0, 0, 0});
        file.accessor("VEC2", {0, 0});
        file.texture(encode_png(Image::filled(4, 4)).substr(0, 50));
        file.add("materials", "{'emissiveTexture':{'index':0}}");
        file.show(primitive);
        EXPECT_TRUE(is_refused(file, words)) << primitive;
    }
}

TEST(Refusals, OtherVersionsAndRequiredExtensionsAreNamed) {
    EXPECT_TRUE(is_refused(with_entry("extensionsRequired", "'KHR_materials_unlit','ACME_fur'"),
                           "no support for ACME_fur;", ErrorCode::unsupported));
    GltfBuilder file;
    file.set("asset", "{'version':'1.0'}");
    EXPECT_TRUE(is_refused(file, "glTF 1.0", ErrorCode::unsupported));
    file.set("asset", "{'version':'2.1','minVersion':'2.1'}");
    EXPECT_TRUE(is_refused(file, "glTF 2.1", ErrorCode::unsupported));
}

TEST(Refusals, AnOptionalExtensionIsOnlyMentionedOnce) {
    const GltfBuilder file =
        with_entry("extensionsUsed", "'ACME_fur','KHR_materials_unlit','ACME_fur'");
    std::string said;
    decode_gltf(file.glb(), "a.glb",
                {.log = {[&](Severity, std::string_view text) { said += text; }}});
    EXPECT_EQ(said, "'a.glb': it is shown without ACME_fur, for which there is no support");
}

TEST(Limits, ATinyFileCannotDemandHugeMemory) {
    const auto with_zeros = [](std::string_view count) {
        return with_entry("accessors",
                          fmt::format("{{'type':'VEC3','componentType':5126,'count':{}}}", count));
    };
    EXPECT_TRUE(is_refused(with_zeros("4000000000"), "over the limit", ErrorCode::over_limit));
    GltfBuilder vertices = with_zeros("240000000"), instances = vertices;
    vertices.show("{'attributes':{'POSITION':1}}");
    EXPECT_TRUE(is_refused(vertices, "POSITION: the model's geometry", ErrorCode::over_limit));
    instances.show(plain_primitive,
                   ",'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}");
    EXPECT_TRUE(is_refused(instances, "would take over 64 MiB", ErrorCode::over_limit));

    // A PNG's width and height are at byte 16. Each of these claims 256 MiB.
    const std::string png =
        encode_png(Image::filled(1, 1)).replace(16, 8, {"\0\0\x20\0\0\0\x20\0", 8});
    GltfBuilder pixels = with_triangle();
    for (int i = 0; i < 3; ++i) pixels.texture(png);
    pixels.add("materials",
               "{'normalTexture':{'index':0},'occlusionTexture':{'index':1},'emissiveTexture':{'"
               "index':2}}");
    pixels.show("{'attributes':{'POSITION':0},'material':0}");
    EXPECT_TRUE(is_refused(pixels, "images[2]: the model's images", ErrorCode::over_limit));
}

TEST(Limits, DeepJsonIsRefused) {
    const std::string nest = std::string(100'000, '[') + std::string(100'000, ']');
    EXPECT_TRUE(is_refused(with_entry("extras", nest), "256 levels", ErrorCode::over_limit));
}

std::string varied_model() {
    GltfBuilder file = with_triangle();
    file.accessor<std::uint8_t>("SCALAR", {0, 1, 2});
    file.accessor("SCALAR", {0, 1, 2});
    file.accessor<std::uint8_t>("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0});
    file.texture(encode_png(Image::filled(2, 2)));
    file.add("materials", "{'normalTexture':{'index':0,'texCoord':1}}");
    file.show(
        "{'attributes':{'POSITION':0,'NORMAL':0,'JOINTS_0':3,'WEIGHTS_0':3},'indices':1,'mode':5,"
        "'material':0,'targets':[{'POSITION':0}]}",
        ",'skin':0,'children':[1]");
    file.add("nodes", "{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}");
    file.add("skins", "{'joints':[0,1]}");
    file.add("animations",
             "{'samplers':[{'input':2,'output':0}],'channels':[{'sampler':0,'target':{'node':1,'"
             "path':'scale'}}]}");
    return file.glb();
}

TEST(Damage, AFileCutAnywhereIsRefused) {
    const std::string whole = varied_model();
    EXPECT_EQ(measure(decode_gltf(whole, "cut.glb")).triangles, 1U);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_TRUE(fails_with(ErrorCode::invalid_file, "'cut.glb'", [&] {
            decode_gltf(whole.substr(0, size), "cut.glb");
        })) << size;
    }
}

TEST(Damage, AFileWithChangedDigitsIsRefusedOrFitToUse) {
    const std::string whole = varied_model();
    std::mt19937 random(7);
    int loaded = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string bytes = whole;
        for (int change = 0; change < 2; ++change) {
            const std::size_t at = bytes.find_first_of("0123456789", random() % bytes.size());
            if (at != std::string::npos) bytes[at] = static_cast<char>('0' + random() % 10);
        }
        Prefab prefab;
        try {
            prefab =
                decode_gltf(bytes, "damaged.glb", {.log = {[](Severity, std::string_view) {}}});
        } catch (const Error& error) {
            EXPECT_TRUE(std::string_view(error.what()).starts_with("'damaged.glb'"))
                << error.what();
            continue;
        }
        ++loaded;
        Scene scene;
        const PrefabInstance instance = scene.add(prefab);
        for (const auto& clip : instance.animations) animate(scene, instance, *clip, seconds(0.5));
    }
    EXPECT_GT(loaded, 100);
}

}  // namespace
}  // namespace vergence::test
