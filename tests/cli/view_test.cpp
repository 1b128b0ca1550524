#include <algorithm>

#include "workshop.hpp"

namespace vergence::test {
namespace {

struct View : Workshop {
    bool views(const std::string& arguments) const {
        return succeeds("vergence view --render-scale 0.05 --msaa 1 --shadows off " + arguments);
    }
};

constexpr const char* walk_script = R"({"steps": [
    {"at": 0, "head": [1.5, 0, 1.6, 0, 0, 0]},
    {"at": 0.1, "input": {"/user/hand/right/input/thumbstick": [1, 0]}},
    {"at": 0.2, "input": {"/user/hand/left/input/thumbstick": [0, 1]}},
    {"at": 1.7}]})";

TEST_F(View, WithNoDisplayWritesOneNewPictureAndSaysWhere) {
    write("vergence.png", "mine");
    const CommandResult result = command("vergence view --render-scale 0.05");
    EXPECT_EQ(result.status, 0);
    EXPECT_NE(result.errors.find("not using OpenXR"), std::string::npos);
    EXPECT_NE(result.errors.find("using the simulator"), std::string::npos);
    EXPECT_NE(result.errors.find(to_utf8(to_path(file("vergence-2.png")).make_preferred())),
              std::string::npos);
    EXPECT_EQ(text("vergence.png"), "mine");
    const Image image = picture("vergence-2.png");
    EXPECT_GT(differing_share(image, Image::filled(image.width, image.height, image.at(50, 20))),
              0.3);
}

TEST_F(View, WalksTurnsAndIsStoppedByWallsUnlessItFlies) {
    write("walk.json", walk_script);
    ASSERT_TRUE(views("room.glb --script walk.json --trace t --stats s"));
    const std::vector<TraceLine> lines = trace("t");
    const float travelled = 1.5F * 1.5F * 0.7071F;
    expect_pose(lines.back().head, {2.8F, travelled, 1.6F, -45, 0, 0}, 0.02F);
    EXPECT_NEAR(lines.back().time, 1.7, 0.015);

    const Json stats = Json::parse(text("s"), "stats");
    EXPECT_EQ(stats.at("runtime").text(), "simulator");
    EXPECT_NE(stats.at("stereo").text(), "auto");
    EXPECT_EQ(stats.at("frames").whole_number(0, 999), std::ssize(lines));
    EXPECT_GT(stats.at("triangles").whole_number(0, 999), 0);
    for (const char* key : {"cpu_ms", "gpu_ms", "frame_ms"}) {
        const double median = stats.at(key).at("median").number(0, 1e6);
        // Wine counts processor time in steps longer than these frames.
        if (is_under_wine() && key == std::string_view("cpu_ms")) continue;
        EXPECT_GT(median, 0) << key;
        EXPECT_GE(stats.at(key).at("p99").number(0, 1e6), median) << key;
    }

    ASSERT_TRUE(views("room.glb --script walk.json --trace t --move fly"));
    expect_pose(trace("t").back().head, {1.5F + travelled, travelled, 1.6F}, 0.02F);
}

TEST_F(View, TheHeadStaysWhereItIsPutOverAFloorOrNone) {
    write("low.glb", cube_file(3, {0, 0, 1}, true));
    for (const float height : {-0.5F, 3.0F}) {
        ASSERT_TRUE(
            views(fmt::format("low.glb --head 1,-1,{},120,-20,10 --frames 30 --trace t", height)));
        const std::vector<TraceLine> lines = trace("t");
        ASSERT_EQ(lines.size(), 30U);
        expect_pose(lines.front().head, {1, -1, height, 120, -20, 10});
        expect_pose(lines.back().head, {1, -1, height, 120, -20, 10});
    }
    ASSERT_TRUE(views("low.glb --head 1,-1,3 --move walk --frames 80 --trace t"));
    expect_pose(trace("t").back().head, {1, -1, -0.4F});
}

TEST_F(View, TracesTheTurnsThatDrawNothing) {
    write("nap.json", R"({"steps": [{"at": 0.05, "event": "headset_off"},
        {"at": 0.15, "event": "headset_on"}, {"at": 0.25, "event": "quit"}, {"at": 9}]})");
    ASSERT_TRUE(views("room.glb --script nap.json --trace t --screenshot a.png"));
    const std::vector<TraceLine> lines = trace("t");
    for (const TraceLine& line : lines) {
        if (line.time < 0.245) {
            EXPECT_EQ(line.rendered, line.time < 0.05 || line.time >= 0.15) << line.time;
        }
    }
    EXPECT_NEAR(lines.back().time, 0.25, 0.03);
    EXPECT_EQ(middle_of_left_eye("a.png"), grey);
}

TEST_F(View, AReplayGivesTheSameTraceAndPicture) {
    write("walk.json", walk_script);
    write("far.glb", cube_file(3, {100, -50, 20}, true));
    for (const auto& [scene, drive] : {std::pair{"room.glb", "--script walk.json --frames 40"},
                                       std::pair{"far.glb", "--frames 3"}}) {
        ASSERT_TRUE(
            views(fmt::format("{} {} --record r --trace t1 --screenshot 1.png", scene, drive)));
        ASSERT_TRUE(views(fmt::format("{} --replay r --trace t2 --screenshot 2.png", scene)));
        EXPECT_EQ(text("t1"), text("t2"));
        EXPECT_EQ(picture("1.png"), picture("2.png"));
    }
}

TEST_F(View, TheGripPicksUpASmallModel) {
    write("toy.glb", cube_file(0.15F, {1, 0.6F, 1.6F}, false));
    write("grab.json", R"({"steps": [{"at": 0.1, "right": [1, 0.4, 1.6, 0, 0, 0],
        "input": {"/user/hand/right/input/squeeze": [1, 0]}},
        {"at": 0.2, "right": [0, 0.4, 1.6, 0, 0, 0]},
        {"at": 0.3, "right": [0, 0.4, 1.6, 0, 0, 0],
         "input": {"/user/hand/right/input/squeeze": [0, 0]}},
        {"at": 0.4, "right": [1, 0, 0, 0, 0, 0]}]})");
    ASSERT_TRUE(views("toy.glb --script grab.json --headset pico4 --frames 1 --screenshot a.png"));
    EXPECT_NE(middle_of_left_eye("a.png"), blue);
    ASSERT_TRUE(views("toy.glb --script grab.json --headset pico4 --screenshot a.png"));
    EXPECT_EQ(middle_of_left_eye("a.png"), blue);
}

TEST_F(View, ArgumentsOverrideTheVariable) {
    ASSERT_TRUE(
        succeeds("VERGENCE_OPTIONS='--frames 9 --trace t --render-scale 0.05' "
                 "vergence view room.glb --frames 2"));
    EXPECT_EQ(trace("t").size(), 2U);
}

TEST_F(View, AnInterruptEndsItInGoodOrder) {
    ASSERT_TRUE(
        succeeds("vergence view room.glb --mirror off --render-scale 0.05 --trace t --screenshot "
                 "a.png",
                 {.interrupt_when = [&] { return !text_so_far("t").empty(); }}));
    EXPECT_EQ(middle_of_left_eye("a.png"), grey);
}

TEST_F(View, WalksThroughRealInteriors) {
    SKIP_WITHOUT_TEST_DATA();
    const std::pair<std::string, float> floors[] = {{"cube-room", 0}, {"home-theater", -1.5F}};
    for (const auto& [name, floor] : floors) {
        const std::string scene = data_file(fmt::format("gltf/interiors/{0}/{0}.gltf", name));
        ASSERT_TRUE(views(fmt::format("'{}' --frames 20 --move walk --trace t", scene)));
        EXPECT_NEAR(trace("t").back().head[2], floor + 1.6, 0.25) << name;
        EXPECT_EQ(trace("t").back().head, trace("t").front().head) << name;
    }
}

#ifdef __linux__  // It needs xdotool.
TEST_F(View, AWindowShowsTheEyesAndTakesKeys) {
    ASSERT_TRUE(succeeds(fmt::format("xvfb-run -a -s '-screen 0 1280x720x24' '{}'",
                                     source_file("tests/cli/use-window"))));
    const Image shown = picture("first.png");
    EXPECT_EQ(shown.at(320, 360), grey);  // Encoded once.
    EXPECT_EQ(shown.at(960, 360), grey);
    const Image resized = picture("resized.png");
    EXPECT_EQ(resized.at(100, 200), red);
    EXPECT_EQ(resized.at(300, 200), red);
    EXPECT_EQ(resized.at(100, 50), (Pixel{0, 0, 0, 255}));
    expect_pose(trace("t").back().head, {0, 0, 1.6F, 90});
}
#endif

using Examples = Workshop;

TEST_F(Examples, HelloShowsTheRoom) {
    ASSERT_TRUE(succeeds("VERGENCE_OPTIONS='--render-scale 0.05' hello"));
    EXPECT_EQ(middle_of_left_eye("vergence.png"), grey);
    EXPECT_LE(std::ranges::count(read_file(source_file("examples/hello/main.cpp"), 9999), '\n'),
              15);
}

TEST_F(Examples, WalkingTeleports) {
    write("hop.json", R"({"steps": [{"at": 0, "right": [0, 0, 1, 0, -45, 0]},
        {"at": 0.05, "input": {"/user/hand/right/input/thumbstick": [0, 1]}},
        {"at": 0.1, "input": {"/user/hand/right/input/thumbstick": [0, 0]}}, {"at": 0.4}]})");
    ASSERT_TRUE(
        succeeds("VERGENCE_OPTIONS='--render-scale 0.05 --script hop.json --trace t' walking"));
    expect_pose(trace("t").back().head, {0, 0.881F, 1.6F}, 0.01F);
}

TEST_F(Examples, TheTestPasses) {
    EXPECT_TRUE(succeeds("ball_test"));
}

}  // namespace
}  // namespace vergence::test
