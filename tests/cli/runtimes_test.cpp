// The tool on runtimes that it reaches through their real loaders.
#include <gmock/gmock.h>

#include "openvr/environment.hpp"
#include "workshop.hpp"

namespace vergence::test {
namespace {

using ::testing::HasSubstr;

struct Runtimes : Workshop {
    /// To go before a command, so that OpenVR's loader finds the test runtime, with these settings.
    std::string with_openvr(const std::string& settings) const {
        std::string words;
        for (const std::string& entry : openvr_environment(*this)) words += "'" + entry + "' ";
        std::istringstream list(settings);
        for (std::string entry; list >> entry;) words += "VERGENCE_SIMULATOR_" + entry + " ";
        return words;
    }

    Json json(std::string_view name) const { return Json::parse(text(name), std::string(name)); }

    void expect_same_trace(std::string_view name, std::string_view reference) const {
        const std::vector<TraceLine> found = trace(name), expected = trace(reference);
        ASSERT_EQ(found.size(), expected.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            EXPECT_NEAR(found[i].time, expected[i].time, 1e-5);
            EXPECT_EQ(found[i].rendered, expected[i].rendered) << found[i].time;
            expect_pose(found[i].head, expected[i].head);
        }
    }
};

constexpr const char* stroll = R"({"steps": [
    {"at": 0, "head": [1, 0, 1.6, 20, 0, 0]},
    {"at": 0.05, "input": {"/user/hand/right/input/thumbstick": [1, 0]}},
    {"at": 0.1, "input": {"/user/hand/left/input/thumbstick": [0, 1]}, "event": "headset_off"},
    {"at": 0.15, "event": "headset_on"}, {"at": 0.25, "event": "recenter"},
    {"at": 1, "head": [0, 1, 1.2, -60, 20, 10]}]})";

TEST_F(Runtimes, AScriptGivesTheSameTraceAndPictureDirectlyAndThroughEitherLoader) {
    write("stroll.json", stroll);
    const std::string view = "vergence view room.glb --frames 25 --render-scale 0.05 ";
    ASSERT_TRUE(
        succeeds(view + "--headset index --script stroll.json --trace t --screenshot a.png"));
    ASSERT_TRUE(succeeds("vergence simulate --headset index --script stroll.json -- " + view +
                         "--runtime openxr --trace xr --screenshot xr.png"));
    expect_same_trace("xr", "t");
    EXPECT_LE(differing_share(picture("xr.png"), picture("a.png")), 1e-4);

    if (!has_openvr_runtime()) GTEST_SKIP() << "this build has no OpenVR";
    const CommandResult automatic = command(with_openvr("HEADSET=index SCRIPT=stroll.json") + view +
                                            "--trace vr --screenshot vr.png");
    EXPECT_THAT(automatic.errors, HasSubstr("using openvr"));
    expect_same_trace("vr", "t");
    EXPECT_LE(differing_share(picture("vr.png"), picture("a.png")), 1e-4);
}

TEST_F(Runtimes, ANamedRuntimeThatIsMissingGivesAdviceAndNeverFallsBack) {
    for (const auto& [name, advice] :
         {std::pair{"openxr", "set XR_RUNTIME_JSON"}, {"openvr", "OpenVR"}}) {
        const CommandResult result =
            command(std::string("vergence view room.glb --runtime ") + name);
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.errors, HasSubstr(advice));
        EXPECT_THAT(result.errors, ::testing::Not(HasSubstr("simulator")));
    }
}

TEST_F(Runtimes, TheSubmittedDepthDecodesToTheDistanceOfTheWall) {
    write("stand.json", R"({"steps": [{"at": 0, "head": [0, 1, 1.6]}]})");
    ASSERT_TRUE(succeeds(
        "vergence simulate --headset pico4 --render-scale 0.05 --script stand.json --frames 2 "
        "--report r -- vergence view room.glb --runtime openxr"));
    EXPECT_NEAR(json("r").at("middle_depth").number(0, 100), 2, 0.001);

    if (!has_openvr_runtime()) GTEST_SKIP() << "this build has no OpenVR";
    ASSERT_TRUE(succeeds(with_openvr("HEADSET=pico4 SCRIPT=stand.json SCREENSHOT=a.png REPORT=vr") +
                         "vergence view room.glb --runtime openvr --render-scale 0.05 --frames 2"));
    EXPECT_NEAR(json("vr").at("middle_depth").number(0, 100), 2, 0.001);
}

TEST_F(Runtimes, TheMirrorChangesNothingThatTheHeadsetSees) {
    write("stroll.json", stroll);
    for (const char* mirror : {"off", "left"}) {
        ASSERT_TRUE(succeeds(
            with_display +
            fmt::format("vergence simulate --render-scale 0.05 --script stroll.json --frames 20 "
                        "--screenshot {0}.png --report {0} -- vergence view room.glb --runtime "
                        "openxr --mirror "
                        "{0}",
                        mirror)));
    }
    EXPECT_EQ(text("left"), text("off")) << "the same frames, and the same number of each call";
    EXPECT_EQ(picture("left.png"), picture("off.png"));
}

TEST_F(Runtimes, AReplayIsTheSameOnOneCoreAndAfterAKill) {
    write("stroll.json", R"({"steps": [{"at": 0, "head": [0, 0, 1.6]},
        {"at": 0.05, "input": {"/user/hand/left/input/thumbstick": [0, 1]}},
        {"at": 1000, "head": [0, 0, 1.6, 170, 0, 0]}]})");
    const std::string view = "vergence view room.glb --render-scale 0.05 ";
    const auto is_under_way = [&] { return std::ranges::count(text_so_far("live"), '\n') > 20; };
    ASSERT_EQ(
        command(view + "--script stroll.json --record r --trace live", {.kill_when = is_under_way})
            .status,
        killed_status);
    ASSERT_TRUE(succeeds(view + "--replay r --trace all --screenshot all.png"));
    const OnOneCore pinned;
    ASSERT_TRUE(
        succeeds("LP_NUM_THREADS=0 " + view + "--replay r --trace one --screenshot one.png"));
    EXPECT_TRUE(text("all").starts_with(text("live")));
    EXPECT_EQ(text("one"), text("all"));
    EXPECT_EQ(picture("one.png"), picture("all.png"));
}

TEST_F(Runtimes, AFailedCallIsSurvivedAndAMisspeltOneIsRefused) {
    const auto failing = [&](const std::string& call) {
        return command("vergence simulate --render-scale 0.05 --frames 4 --report r --fail " +
                       call + " -- vergence view room.glb --runtime openxr");
    };
    const CommandResult survived = failing("xrEndFrame,2");
    EXPECT_EQ(survived.status, 0);
    EXPECT_THAT(survived.errors, HasSubstr("lost while ending a frame"));
    EXPECT_EQ(json("r").at("sessions").whole_number(0, 9), 2);
    const CommandResult misspelt = failing("xrEndframe");
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_THAT(misspelt.errors, HasSubstr("nothing was failed"));
}

// The red cube's face is 0.4 m wide and 1.8 m ahead, where the PICO 4 spans tangents of 1.279942.
TEST_F(Runtimes, RawVulkanAndRawOpenGlDrawTheSameThroughOpenVr) {
    if (!has_openvr_runtime()) GTEST_SKIP() << "this build has no OpenVR";
    write("reach.json", R"({"steps": [{"at": 0, "left": [-0.3, 0.5, 1.9], "right": [0.3, 0.5, 1.2]},
        {"at": 0.03, "event": "runtime_lost"}, {"at": 0.05, "event": "runtime_back"},
        {"at": 0.1, "input": {"/user/hand/right/input/b": 1}}]})");
    for (const char* api : {"vulkan", "opengl"}) {
        const CommandResult result = command(
            with_openvr(fmt::format(
                "HEADSET=pico4 RENDER_SCALE=0.2 SCRIPT=reach.json REPORT={0} SCREENSHOT={0}.png",
                api)) +
            "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation " + with_display + "raw_" + api +
            " openvr");
        ASSERT_EQ(result.status, 0);
        EXPECT_THAT(result.output, ::testing::Not(HasSubstr("Validation")));
        EXPECT_TRUE(json(api).at("broken_rules").items(100).empty());
        EXPECT_EQ(json(api).at("sessions").whole_number(0, 9), 2);
    }
    const Image seen = picture("opengl.png");
    const double share = 0.4 / 1.8 / (2 * 1.279942);
    EXPECT_NEAR(std::ranges::count(seen.pixels, red) / (share * share * seen.pixels.size()), 1,
                0.08);
    EXPECT_LE(differing_share(seen, picture("vulkan.png")), 1e-3);
    EXPECT_NEAR(json("opengl").at("middle_depth").number(0, 100), 1.8, 0.001);
    EXPECT_FALSE(json("vulkan").find("middle_depth")) << "it keeps its depth to itself";
}

#ifdef __linux__  // Debian has hello_xr only for Linux.
// Khronos' sample draws cubes of pure colours.
TEST_F(Runtimes, HelloXrSurvivesTheHeadsetComingOffOnEitherVulkanExtension) {
    write("nap.json",
          R"({"steps": [{"at": 0, "left": [-0.2, 0.5, 1.5, 30, 30, 0], "right": [0.2, 0.5, 1.5]},
        {"at": 0.03, "event": "headset_off"}, {"at": 0.06, "event": "headset_on"}]})");
    for (const char* headset : {"pimax-8k", "quest3"}) {
        for (const char* graphics : {"Vulkan", "Vulkan2"}) {
            const CommandResult result = command(fmt::format(
                "XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation "
                "XR_CORE_VALIDATION_EXPORT_TYPE=text vergence simulate --headset {0} --frames 10 "
                "--render-scale 0.1 --script nap.json --report r --screenshot {1}.png -- hello_xr "
                "-g {1}",
                headset, graphics));
            ASSERT_EQ(result.status, 0) << result.output;
            EXPECT_THAT(result.output + result.errors, ::testing::Not(HasSubstr("VALID_")));
            EXPECT_THAT(result.output, HasSubstr("->XR_SESSION_STATE_IDLE"));
            EXPECT_EQ(json("r").at("calls").at("xrBeginSession").whole_number(0, 9), 2);
            EXPECT_EQ(json("r").at("frames").whole_number(0, 99), 10);
            EXPECT_TRUE(json("r").at("broken_rules").items(100).empty());
        }
        const Image seen = picture("Vulkan2.png");
        EXPECT_EQ(picture("Vulkan.png"), seen);
        EXPECT_GT(std::ranges::count(seen.pixels, blue), 100) << "a cube's face";
    }
}
#endif

}  // namespace
}  // namespace vergence::test
