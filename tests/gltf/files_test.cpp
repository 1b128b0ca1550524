#include <algorithm>
#include <filesystem>
#include <future>
#include <thread>

#include "core/paths.hpp"
#include "loading.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

class Files : public ::testing::Test {
protected:
    Files() {
        file.show(plain_primitive);
        std::filesystem::create_directories(to_path(folder.file("model/data")));
    }

    std::uint64_t triangles_with(std::string_view uri, const GltfOptions& options = {}) const {
        return measure(load_gltf(folder.write("model/a.gltf", file.gltf(uri)), options)).triangles;
    }

    ::testing::AssertionResult refuses(std::string_view uri, ErrorCode code,
                                       std::string_view words) const {
        return fails_with(code, words, [&] { triangles_with(uri); });
    }

    ScratchFolder folder;
    GltfBuilder file = with_triangle();
};

TEST_F(Files, OddButHonestNamesAreFound) {
    const std::array<const char*, 2> cases[] = {
        {"a b.bin", "a b.bin"},      {"c d.bin", "c%20d.bin"},
        {"模型.bin", "模型.bin"},    {"é.bin", "%C3%a9.bin"},
        {"100%.bin", "100%.bin"},    {"e%20f.bin", "e%20f.bin"},
        {"g+h#1.bin", "g+h#1.bin"},  {"data/i.bin", R"(.\\data\\i.bin)"},
        {"j.bin", "../model/j.bin"}, {"data/Case.bin", "DATA/case.BIN"}};
    for (const auto& [name, uri] : cases) {
        folder.write(std::string("model/") + name, file.buffer());
        EXPECT_EQ(triangles_with(uri), 1U) << uri;
    }
}

TEST_F(Files, ADataUriAByteOrderMarkAndWindowsLineEndsAreRead) {
    const std::string text = file.gltf(
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA");
    const Prefab prefab = load_gltf(folder.write("Room.GLTF", "\xEF\xBB\xBF\r\n" + text + "\r\n"));
    EXPECT_EQ(prefab.name, "Room");
    EXPECT_EQ(prefab.meshes.at(0)->mesh().positions, first_mesh(file).positions);
    EXPECT_TRUE(refuses("data:;base64,AA*A", ErrorCode::invalid_file,
                        "buffers[0].uri: the data is not base64"));
}

TEST_F(Files, NothingOutsideTheFolderIsReadUnlessAllowed) {
    // With no drive, which would make it a place on another machine.
    const std::filesystem::path outside = to_path(folder.write("model-data.bin", file.buffer()));
    const std::string absolute = "/" + to_utf8(outside.relative_path().generic_u8string());
    for (const std::string uri :
         {"../model-data.bin", "%2e%2e%2fmodel-data.bin", R"(..\\model-data.bin)",
          "data/../../model-data.bin", absolute.c_str()}) {
        EXPECT_TRUE(refuses(uri, ErrorCode::unreadable_file, "--allow-folder")) << uri;
        EXPECT_EQ(triangles_with(uri, {.allowed_folder = folder.path() + "/"}), 1U) << uri;
    }
    EXPECT_TRUE(fails_with(ErrorCode::unreadable_file, "allowed_folder",
                           [&] { decode_gltf(file.gltf(absolute), "a"); }));
    EXPECT_EQ(decode_gltf(file.gltf("model-data.bin"), "a", {.allowed_folder = folder.path()})
                  .meshes.size(),
              1U);
}

TEST_F(Files, ANameThatIsNotUtf8IsAMissingFile) {
    EXPECT_TRUE(refuses("%FF%FE.bin", ErrorCode::unreadable_file, "No such file"));
}

TEST_F(Files, ALinkDoesNotLeadOutOfTheFolder) {
    const std::string outside = folder.write("model-data.bin", file.buffer());
    if (!make_link(outside, folder.file("model/link.bin"))) GTEST_SKIP() << "no link can be made";
    for (const char* uri : {"link.bin", "LINK.bin", "missing/../link.bin"})
        EXPECT_TRUE(refuses(uri, ErrorCode::unreadable_file, "--allow-folder")) << uri;
    for (const char* uri : {"link.bin", "LINK.bin"})
        EXPECT_EQ(triangles_with(uri, {.allowed_folder = folder.path()}), 1U) << uri;
}

TEST_F(Files, AddressesAreRefused) {
    for (const char* uri : {"https://models.invalid/a.bin", "file:///a.bin",
                            "//models.invalid/a.bin", R"(C:\\a.bin)"}) {
        EXPECT_TRUE(refuses(uri, ErrorCode::unsupported, "relative path")) << uri;
    }
}

TEST_F(Files, AMissingOrShortBufferIsNamed) {
    EXPECT_TRUE(refuses("gone.bin", ErrorCode::unreadable_file, "gone.bin"));
    folder.write("model/short.bin", file.buffer().substr(0, 20));
    EXPECT_TRUE(refuses("short.bin", ErrorCode::invalid_file, "buffers[0]: its data is cut short"));
}

TEST_F(Files, ProgressRisesToOne) {
    for (int i = 0; i < 8; ++i)
        file.show(fmt::format("{{'attributes':{{'POSITION':{}}}}}", file.triangle()));
    std::vector<float> shares;
    decode_gltf(file.glb(), "a", {.progress = [&](float share) { shares.push_back(share); }});
    EXPECT_GE(shares.size(), 9U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
}

Prefab await(GltfLoading& loading) {
    for (;; std::this_thread::yield()) {
        if (auto prefab = loading.poll()) return std::move(*prefab);
    }
}

TEST_F(Files, ALargeModelJoinsTheSceneOverSeveralFrames) {
    for (int i = 0; i < 4000; ++i) file.add("nodes", "{'mesh':0}");
    GltfLoading loading(folder.write("many.glb", file.glb()));
    Scene scene;
    std::optional<PrefabInstance> instance;
    while (!instance) {
        const std::size_t before = scene.node_count();
        instance = loading.add_to(scene);
        EXPECT_LE(scene.node_count() - before, 1501U);
    }
    ASSERT_EQ(instance->nodes.size(), 4001U);
    const MeshId mesh = scene.mesh_of(instance->nodes.front());
    EXPECT_EQ(scene.mesh_of(instance->nodes.back()), mesh);
    EXPECT_FALSE(loading.add_to(scene));
    scene.remove(instance->root);
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "mesh", [&] { scene.mesh(mesh); }));
}

TEST_F(Files, LoadingInTheBackgroundNeverBlocksAndGivesItsResultOnce) {
    std::promise<void> gate;
    const auto wait = [open = gate.get_future().share()](float) { open.wait(); };
    GltfLoading loading(folder.write("a.glb", file.glb()), {.progress = wait});
    EXPECT_FALSE(loading.poll());
    gate.set_value();
    EXPECT_EQ(measure(await(loading)).triangles, 1U);
    EXPECT_EQ(loading.progress(), 1);
    EXPECT_FALSE(loading.poll());

    loading = GltfLoading(folder.file("a.glb"));
    loading = GltfLoading(folder.file("gone.glb"));
    EXPECT_TRUE(fails_with(ErrorCode::unreadable_file, "gone.glb", [&] { await(loading); }));
}

}  // namespace
}  // namespace vergence::test
