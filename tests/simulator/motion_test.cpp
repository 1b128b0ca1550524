// People's real movements, through the simulator and a recording of it.
#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include <vergence/core/files.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/math/interop/openxr.hpp>
#include <vergence/simulator/replay.hpp>
#include <vergence/simulator/simulator.hpp>
#include <vergence/xr/recording.hpp>

#include "core/json.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence {
namespace {

constexpr std::size_t any_count = 1 << 20;

Json motion_file(const std::string& name) {
    return Json::parse(read_file(test::data_file("motion/" + name), 1 << 26), name);
}

double any_number(const Json& value) {
    return value.number(-1e12, 1e12);
}

// Plays the script at 90 Hz, and expects that a recording of that gives the same frames again.
std::vector<Frame> play_and_replay(Script script) {
    const test::ScratchFolder folder;
    auto simulator = std::make_unique<Simulator>(
        SimulatorOptions{.headset = load_headset("vive"), .script = std::move(script)});
    const Simulator& playing = *simulator;
    const auto runtime = record(std::move(simulator), folder.file("a"));
    std::vector<Frame> frames;
    while (!playing.is_finished()) frames.push_back(runtime->wait_frame());
    Replay replay({folder.file("a")});
    for (const Frame& frame : frames) EXPECT_TRUE(replay.wait_frame() == frame);
    return frames;
}

std::ptrdiff_t count_events(const std::vector<Frame>& frames, EventType type, Hand hand) {
    return std::ranges::count_if(frames, [&](const Frame& frame) {
        return std::ranges::count(frame.events, Event{type, hand}) != 0;
    });
}

TEST(Motion, APoseFileIsACameraThatLooksAlongItsZ) {
    const test::ScratchFolder folder;
    // Level, and looking along the room's +X: its right is -Y and its down is -Z.
    const Script script = load_head_motion(folder.write("a",
                                                        "# time tx ty tz qx qy qz qw\n"
                                                        "100.5 1 2 1.5 -0.5 0.5 -0.5 0.5\n"
                                                        "102.5 3 2 1.5 -0.5 0.5 -0.5 0.5\n"));
    const std::vector<Frame> frames = play_and_replay(script);
    ASSERT_EQ(frames.size(), 181);
    EXPECT_TRUE(frames[90].head.is_valid());
    EXPECT_LT(distance(frames[90].head.position, Point<Stage>(2, 2, 1.5F)), 1e-5);
    const Heading heading = to_heading(frames[90].head.rotation);
    EXPECT_NEAR(heading.yaw.degrees(), -90, 1e-3);
    EXPECT_NEAR(heading.pitch.degrees(), 0, 1e-3);
    EXPECT_NEAR(heading.roll.degrees(), 0, 1e-3);

    EXPECT_TRUE(test::fails_with(ErrorCode::invalid_file, "line 2: the time goes back", [&] {
        load_head_motion(folder.write("b", "5 0 0 0 0 0 0 1\n4 0 0 0 0 0 0 1\n"));
    }));
}

TEST(Motion, TrackingIsLostInTheGapsOfAMotionCapture) {
    SKIP_WITHOUT_TEST_DATA();
    const std::vector<Frame> frames =
        play_and_replay(load_head_motion(test::data_file("motion/tum/fr2_desk_groundtruth.txt")));
    EXPECT_NEAR(frames.back().time.seconds(), 99.365, 0.012);
    // The file has this sample at 11.98 s, and none from 31.74 s to 43.72 s.
    EXPECT_LT(distance(frames[1078].head.position, Point<Stage>(0.9406F, -2.642F, 1.56F)), 0.003);
    EXPECT_FALSE(frames[32 * 90].head.is_valid());
    EXPECT_EQ(frames[43 * 90].head.position, frames[32 * 90].head.position);
    EXPECT_TRUE(frames[47 * 90].head.is_valid());
    for (const Frame& frame : frames) EXPECT_LT(length(frame.head.velocity), 3);
}

TEST(Motion, EveryTriggerPullOfARecordedSessionIsOnePress) {
    SKIP_WITHOUT_TEST_DATA();
    const Json session = motion_file("aframe/grabLeft.json");
    const std::vector<Json> poses = session.at("left").at("poses").items(any_count);
    const auto time_of = [&](const Json& item) {
        return (any_number(item.at("timestamp")) - any_number(poses[0].at("timestamp"))) / 1000;
    };
    std::multimap<double, std::string> steps;
    for (const Json& pose : poses) {
        const auto get = [&](const char* part, const char* axis) {
            return any_number(pose.at(part).at(axis));
        };
        steps.emplace(time_of(pose),
                      fmt::format(R"("left": [{}, {}, {}, {}, {}, {}])", get("position", "x"),
                                  -get("position", "z"), get("position", "y"), get("rotation", "y"),
                                  get("rotation", "x"), -get("rotation", "z")));
    }
    int pulls = 0;
    for (const Json& event : session.at("left").at("events").items(any_count)) {
        const std::string name = event.at("name").text();
        if (name == "buttonchanged") continue;
        pulls += name == "buttondown" ? 1 : 0;
        steps.emplace(time_of(event),
                      fmt::format(R"("input": {{"/user/hand/left/input/trigger": {}}})",
                                  name == "buttondown"));
    }
    std::string text;
    for (const auto& [time, step] : steps) text += fmt::format(R"(,{{"at": {}, {}}})", time, step);

    const auto frames = play_and_replay(parse_script("{\"steps\": [" + text.substr(1) + "]}", "a"));
    ASSERT_GT(pulls, 0);
    EXPECT_EQ(std::ranges::count_if(
                  frames, [](auto& frame) { return frame.input(actions::select).pressed; }),
              pulls);
    // Integrating the velocities retraces the hand's path.
    Point<Stage> position = frames[0].hands.left.grip.position;
    for (const Frame& frame : frames) {
        position += frame.hands.left.grip.velocity * static_cast<float>(frame.delta.seconds());
        ASSERT_LT(distance(position, frame.hands.left.grip.position), 1e-4);
    }
}

TEST(Motion, PuttingAControllerDownAndTakingItUpAreEvents) {
    SKIP_WITHOUT_TEST_DATA();
    const auto rows =
        motion_file("webxr/quest3_hands_and_controllers.json").at("frames").items(any_count);
    const double start = any_number(rows[0].items(any_count)[0]);
    Script script;
    int losses = 0;
    bool was_held = true;
    for (const Json& row : rows) {
        const std::vector<Json> fields = row.items(any_count);
        const auto number = [&](int i) { return static_cast<float>(any_number(fields[i])); };
        const struct {
            Quat orientation;
            Vec3 position;
        } head{normalize(Quat{number(4), number(5), number(6), number(7)}),
               {number(1), number(2), number(3)}};
        // The sources 0 and 5 are the left controller.
        const bool is_held = std::any_of(fields.begin() + 8, fields.end(), [](const Json& source) {
            return source.items(any_count)[0].whole_number(0, 5) % 5 == 0;
        });
        losses += std::exchange(was_held, is_held) && !is_held ? 1 : 0;
        script.push_back({.at = milliseconds(any_number(fields[0]) - start),
                          .head = from_openxr<Pose<Head, Stage>>(head),
                          .events = {is_held ? ScriptEvent::left_found : ScriptEvent::left_lost}});
    }
    const std::vector<Frame> frames = play_and_replay(script);
    ASSERT_GT(losses, 0);
    EXPECT_EQ(count_events(frames, EventType::controller_lost, Hand::left), losses);
    for (const Frame& frame : frames) ASSERT_NEAR(frame.head.position.z, 1.256, 0.091);
}

}  // namespace
}  // namespace vergence
