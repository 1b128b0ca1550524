#include <algorithm>

#include "workshop.hpp"

namespace vergence::test {
namespace {

using Render = Workshop;

TEST_F(Render, LooksFromTheGivenHeadAtTheGivenSize) {
    ASSERT_TRUE(succeeds(
        "vergence render room.glb -o left.png --head -1,0,1.6,90 --render-scale 0.05 --stats s"));
    EXPECT_EQ(middle_of_left_eye("left.png"), red);
    const Json stats = Json::parse(text("s"), "stats");
    EXPECT_EQ(stats.at("frames").whole_number(0, 9), 1);
    EXPECT_GT(stats.at("gpu_ms").at("median").number(0, 1e6), 0);

    write("wide.json", R"({"name": "A", "refresh_hz": 90, "render_size": [250, 130], "eyes": [{
        "tan": {"left": -1, "right": 1, "bottom": -1, "top": 1},
        "eye_to_head": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]}]})");
    ASSERT_TRUE(
        succeeds("vergence render room.glb -o a.png --headset wide.json --render-scale .11"));
    EXPECT_EQ(picture("a.png").width, 28U);
    EXPECT_EQ(picture("a.png").height, 14U);
}

TEST_F(Render, FramesARoomFromInside) {
    write("far.glb", cube_file(3, {100, -50, 20}, true));
    ASSERT_TRUE(succeeds("vergence render far.glb -o a.png --render-scale 0.05 --trace t"));
    expect_pose(trace("t").at(0).head, {100, -50, 18.6F, 0, 0, 0});
    EXPECT_EQ(middle_of_left_eye("a.png"), grey);
}

TEST_F(Render, FramesTheWholeOfAnObjectOfAnySize) {
    for (const float half : {0.03F, 3.0F, 500.0F}) {
        write("cube.glb", cube_file(half, {5, 6, 7}, false));
        ASSERT_TRUE(succeeds(
            "vergence render cube.glb -o a.png --render-scale 0.05 --mask off --background 9,8,7"));
        const Image image = picture("a.png");
        constexpr Pixel background{9, 8, 7, 255};
        EXPECT_GT(std::ranges::count(image.pixels, blue) * 40, std::ssize(image.pixels)) << half;
        for (std::uint32_t x = 0; x < image.width; ++x) {
            ASSERT_EQ(image.at(x, 0), background);
            ASSERT_EQ(image.at(x, image.height - 1), background);
        }
        for (std::uint32_t y = 0; y < image.height; ++y)
            ASSERT_EQ(image.at(image.width / 2, y), background);
    }
}

TEST_F(Render, AFailureIsOneMessageAndHarmsNoFile) {
    struct Case {
        const char* line;
        int status;
        const char* words;
    };
    write("broken.glb", text("room.glb").substr(0, 200));
    write("bad.json", R"({"steps": [{"at": 0, "event": "explode"}]})");
    const std::string room = text("room.glb");
    for (const auto& [line, status, words] : std::initializer_list<Case>{
             {"vergence render missing.glb -o old", 1, "missing.glb"},
             {"vergence render broken.glb -o old", 1, "broken.glb"},
             {"vergence render room.glb -o old --headset nokia", 1, "quest3"},
             {"vergence render room.glb -o nowhere/a.png --trace old", 1, "folder"},
             {"vergence render room.glb -o old --render-scale 3", 2, "0.05 to 2"},
             {"vergence render room.glb -o old --head 1,2", 2, "--head"},
             {"vergence render room.glb -o old --background 0,0,256", 2, "255"},
             {"vergence render room.glb -o old --runtime openxr", 2, "--runtime"},
             {"vergence render room.glb", 2, "-o FILE"},
             {"vergence render room.glb -o ./room.glb", 2, "overwrite"},
#ifdef _WIN32
             {"vergence render room.glb -o ROOM.GLB", 2, "overwrite"},
             {"vergence render room.glb -o new --trace NEW.", 2, "overwrite"},
#endif
             {"VK_ICD_FILENAMES=/none vergence render room.glb -o old", 1, "Vulkan"},
             {"VK_ICD_FILENAMES=/none vergence view --screenshot old", 1, "Vulkan"},
             {"vergence view room.glb --script bad.json --trace old", 1, "explode"},
             {"vergence view room.glb --replay old --record old", 2, "overwrite"},
             {"vergence view room.glb --runtime openxr --record old", 1, "OpenXR"},
             {"vergence view room.glb --frames 0", 2, "--frames"},
             {"VERGENCE_OPTIONS=--fast vergence view room.glb", 2, "VERGENCE_OPTIONS"},
             {"hello missing.glb", 1, "missing.glb"}}) {
        if (is_under_wine() && std::string_view(line).starts_with("VK_ICD")) continue;
        write("old", "earlier");
        const CommandResult result = command(std::string("VERGENCE_VALIDATE= ") + line);
        EXPECT_EQ(result.status, status) << line;
        const std::size_t error = result.errors.find("vergence: error: ");
        ASSERT_NE(error, std::string::npos) << line;
        EXPECT_NE(result.errors.find(words, error), std::string::npos) << line;
        if (!std::string_view(line).starts_with("hello")) {
            EXPECT_EQ(std::ranges::count(result.errors, '\n'), 1) << line;
        }
        EXPECT_EQ(result.output, "");
        EXPECT_EQ(text("old"), "earlier") << line;
        EXPECT_EQ(text("room.glb"), room) << line;
    }
}

}  // namespace
}  // namespace vergence::test
