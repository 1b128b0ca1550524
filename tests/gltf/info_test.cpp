#include <algorithm>

#include <nlohmann/json.hpp>

#include <vergence/core/files.hpp>

#include "loading.hpp"
#include "support/command.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

using nlohmann::json;

TEST(Info, PrintsCountsAndWorldBoundsAndKeepsNamesAsText) {
    GltfBuilder file = with_triangle();
    file.show(plain_primitive, ",'translation':[0,0,0.3]");
    file.add("animations", R"({'name':'a\u001b[2J','samplers':[],'channels':[]})");
    const ScratchFolder folder;
    const std::string path = folder.write("a.glb", file.glb());
    const json facts = json::parse(run_vergence({"info", path, "--json"}).output);
    EXPECT_EQ(facts["triangles"], 1);
    EXPECT_EQ(facts["bounds_min"], json({0, -0.3, 0}));
    EXPECT_EQ(facts["bounds_max"], json({1, -0.3, 1}));
    EXPECT_EQ(facts["clips"][0]["name"], "a\x1B[2J");
    const std::string text = run_vergence({"info", path}).output;
    EXPECT_TRUE(text.starts_with("triangles   1\n")) << text;
    EXPECT_EQ(text.find('\x1B'), std::string::npos);
}

TEST(Info, TellsBadInputFromBadUsage) {
    const ScratchFolder folder;
    const CommandResult result =
        run_vergence({"info", folder.write("a.gltf", "solid cube"), "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.output, "");
    EXPECT_NE(result.errors.find("a.gltf' is not glTF"), std::string::npos);
    EXPECT_EQ(run_vergence({"info"}).status, 2);
}

TEST(Info, MatchesEveryIndexedModel) {
    SKIP_WITHOUT_TEST_DATA();
    const json rows = json::parse(read_file(data_file("gltf/index.json"), 1 << 24));
    ASSERT_FALSE(rows.empty());
    for (const json& row : rows) {
        const std::string name = row["file"];
        SCOPED_TRACE(name);
        const CommandResult result = run_vergence({"info", data_file("gltf/" + name), "--json"});
        ASSERT_EQ(result.status, row.value("loadable", true) ? 0 : 1);
        if (result.status != 0) continue;
        const json facts = json::parse(result.output);
        for (const char* key : {"triangles", "lines", "points", "animations"}) {
            EXPECT_EQ(facts[key], row[key]) << key;
        }
        const std::vector<double> low = row["bbox_min"], high = row["bbox_max"];
        const double expected[2][3] = {{low[0], -high[2], low[1]}, {high[0], -low[2], high[1]}};
        for (std::size_t i = 0; i < 6; ++i) {
            const double value = expected[i / 3][i % 3];
            EXPECT_NEAR(facts[i < 3 ? "bounds_min" : "bounds_max"][i % 3].get<double>(), value,
                        1e-4 * (1 + std::abs(value)));
        }
    }
}

TEST(Render, DrawsOrRefusesEveryIndexedModel) {
    SKIP_WITHOUT_TEST_DATA();
    const json rows = json::parse(read_file(data_file("gltf/index.json"), 1 << 24));
    ASSERT_FALSE(rows.empty());
    const ScratchFolder folder;
    const std::string output = folder.file("a.png");
    for (const json& row : rows) {
        const std::string name = row["file"];
        SCOPED_TRACE(name);
        const CommandResult result = run_vergence(
            {"render", data_file("gltf/" + name), "-o", output, "--render-scale", "0.05", "--msaa",
             "1", "--shadows", "off", "--mask", "off", "--background", "1,254,127"});
        ASSERT_EQ(result.status, row.value("loadable", true) ? 0 : 1);
        if (result.status != 0) continue;
        const bool is_blank = std::ranges::all_of(
            load_image(output).pixels,
            [](const Pixel& pixel) { return pixel == Pixel{1, 254, 127, 255}; });
        // That one has an alpha cutoff above 1.
        EXPECT_EQ(is_blank, name.ends_with("Material_AlphaMask_03.gltf"));
    }
}

}  // namespace
}  // namespace vergence::test
