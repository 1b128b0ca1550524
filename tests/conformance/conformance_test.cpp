// One application and one script on every backend. The simulator's results are the reference; the
// others go through the real loaders, to runtimes that are built on its headset model.
#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <vergence/core/files.hpp>
#include <vergence/math/rotations.hpp>
#include <vergence/render/settings.hpp>
#include <vergence/xr/manifest.hpp>
#include <vergence/xr/recording.hpp>

#include "core/json.hpp"
#include "openvr/environment.hpp"
#include "simulator/runtime_settings.hpp"
#include "support/command.hpp"

namespace vergence::test {
namespace {

constexpr float close_enough = 1e-4F;

struct Setting {
    std::string headset;
    StereoMode stereo;
    ReferenceSpace space;
};

struct Outcome {
    std::vector<RecordedTurn> shown;
    std::vector<Event> events;
    std::vector<std::string> haptics;
    Image picture;
};

Outcome run_on(const std::string& backend, const Setting& setting) {
    const ScratchFolder folder;
    const RuntimeSettings settings{.headset = setting.headset,
                                   .script = source_file("tests/conformance/script.json"),
                                   .screenshot = folder.file("picture.png"),
                                   .report = folder.file("report.json"),
                                   .render_scale = 0.05};
    const std::string manifest = source_file("tests/conformance/actions.json");
    std::vector<std::string> words = settings.to_environment();
    for (const std::string& entry : openvr_environment(folder)) words.push_back(entry);
    words.insert(
        words.end(),
        {"XR_RUNTIME_JSON=" + openxr_manifest(), built_program("tests/bin/conformance_application"),
         backend, std::to_string(static_cast<int>(setting.stereo)),
         std::to_string(static_cast<int>(setting.space)), manifest, folder.file("recording")});
    EXPECT_EQ(run(words).status, 0);

    Outcome outcome{.picture = load_image(settings.screenshot)};
    RecordingReader reader(folder.file("recording"), {.actions = load_actions(manifest)});
    while (reader.turns_left() > 0) {
        reader.advance();
        const Frame& frame = reader.turn().frame;
        if (frame.has(EventType::quit)) break;
        outcome.events.insert(outcome.events.end(), frame.events.begin(), frame.events.end());
        if (frame.is_shown()) outcome.shown.push_back(reader.turn());
    }
    EXPECT_TRUE(reader.turn().frame.has(EventType::quit));

    const Json report = Json::parse(read_file(settings.report, 1 << 20), "report");
    for (const Json& rule : report.at("broken_rules").items(100)) ADD_FAILURE() << rule.text();
    for (const Json& pulse : report.at("haptics").items(100)) {
        const auto number = [&](const char* key) { return pulse.at(key).number(0, 1e12); };
        outcome.haptics.push_back(fmt::format("at {:.3f}: {} {:.0f} us {} Hz {}", number("time"),
                                              pulse.at("hand").text(), number("duration_ns") / 1000,
                                              number("frequency"), number("amplitude")));
    }
    return outcome;
}

template <class From, class To>
void expect_same_pose(const Pose<From, To>& a, const Pose<From, To>& b, const char* what) {
    EXPECT_LT(distance(a.position, b.position), close_enough) << what;
    EXPECT_LT(angle_of(inverse(a.rotation) * b.rotation).degrees(), 0.01) << what;
}

template <class Space>
void expect_same_motion(const Tracked<Space>& a, const Tracked<Space>& b, const char* what) {
    expect_same_pose(a, b, what);
    EXPECT_EQ(a.tracking, b.tracking) << what;
    EXPECT_LT(length(a.velocity - b.velocity), 1e-3) << what;
    EXPECT_LT(length(a.angular_velocity - b.angular_velocity), 1e-3) << what;
}

void expect_same_hand(const Frame& a, const Frame& b, Hand hand) {
    SCOPED_TRACE(name_of(hand));
    expect_same_motion(a.hands[hand].grip, b.hands[hand].grip, "grip");
    expect_same_motion(a.hands[hand].aim, b.hands[hand].aim, "aim");
    expect_same_motion(a.poses.at(0).hands[hand], b.poses.at(0).hands[hand], "pose action");
    EXPECT_EQ(a.profiles[hand], b.profiles[hand]);
    ASSERT_EQ(a.skeletons[hand].has_value(), b.skeletons[hand].has_value());
    for (std::size_t i = 0; a.skeletons[hand] && i < hand_joint_count; ++i) {
        expect_same_pose(a.skeletons[hand]->joints[i], b.skeletons[hand]->joints[i], "joint");
    }
}

void expect_same_corners(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
    // Either winding will do, so each corner is only looked for.
    ASSERT_EQ(a.size(), b.size());
    for (const Vec2& corner : a) {
        ASSERT_TRUE(std::ranges::any_of(
            b, [&](const Vec2& other) { return length(corner - other) < close_enough; }));
    }
}

void expect_same_turn(const RecordedTurn& expected, const RecordedTurn& found) {
    const Frame& a = expected.frame;
    const Frame& b = found.frame;
    EXPECT_EQ(a.state, b.state);
    EXPECT_EQ(a.should_render, b.should_render);
    EXPECT_EQ(a.missed, b.missed);
    EXPECT_NEAR(a.period.seconds(), b.period.seconds(), 1e-6);
    // A pause passes in real time on a real backend.
    if (!a.has(EventType::resumed) && !a.has(EventType::started)) {
        EXPECT_NEAR(a.delta.seconds(), b.delta.seconds(), 1e-6);
    }
    EXPECT_EQ(a.events.size(), b.events.size());
    EXPECT_TRUE(a.actions == b.actions);
    expect_same_motion(a.head, b.head, "head");
    for (const Hand hand : both_hands) expect_same_hand(a, b, hand);
    ASSERT_EQ(a.trackers.size(), b.trackers.size());
    for (std::size_t i = 0; i < a.trackers.size(); ++i) {
        EXPECT_EQ(a.trackers[i].role, b.trackers[i].role);
        expect_same_motion(a.trackers[i].pose, b.trackers[i].pose, "tracker");
    }
    EXPECT_EQ(expected.info.play_area, found.info.play_area);
    EXPECT_EQ(expected.info.recommended_view_size, found.info.recommended_view_size);
    for (std::size_t i = 0; i < 2; ++i) {
        expect_same_pose(a.views[i].eye_to_head, b.views[i].eye_to_head, "eye");
        const Tangents& x = a.views[i].tangents;
        const Tangents& y = b.views[i].tangents;
        EXPECT_LT(length(Vec4{x.left - y.left, x.right - y.right, x.down - y.down, x.up - y.up}),
                  close_enough);
        expect_same_corners(expected.info.masks.hidden.at(i), found.info.masks.hidden.at(i));
        expect_same_corners(expected.info.masks.outlines.at(i), found.info.masks.outlines.at(i));
    }
}

std::string describe(const std::vector<Event>& events) {
    std::string text;
    for (const Event& event : events) {
        const auto& [place, turn] = event.new_to_old;
        const auto rounded = [](float value) { return std::lround(value * 1000); };
        text += fmt::format("{} {} {} {} {}\n", static_cast<int>(event.type), name_of(event.hand),
                            rounded(place.x), rounded(place.y), rounded(turn.z * turn.w));
    }
    return text;
}

void expect_conformance(const Setting& setting) {
    const Outcome expected = run_on("simulator", setting);
    std::set<EventType> kinds;
    for (const Event& event : expected.events) kinds.insert(event.type);
    ASSERT_EQ(kinds.size(), static_cast<std::size_t>(EventType::quit))
        << "the script should raise every kind of event";
    ASSERT_EQ(expected.haptics.size(), 3U);
    ASSERT_GT(std::set(expected.picture.pixels.begin(), expected.picture.pixels.end()).size(), 10U);

    for (const char* backend : {"openxr", "openvr"}) {
        if (backend == std::string_view("openvr") && !has_openvr_runtime())
            GTEST_SKIP() << "this build has no OpenVR";
        SCOPED_TRACE(backend);
        const Outcome found = run_on(backend, setting);
        EXPECT_EQ(describe(expected.events), describe(found.events));
        EXPECT_EQ(expected.haptics, found.haptics);
        EXPECT_LE(differing_share(expected.picture, found.picture), 1e-4);
        EXPECT_EQ(expected.shown.size(), found.shown.size());
        for (std::size_t i = 0; i < expected.shown.size() && !::testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(fmt::format("at {:.3f} s", expected.shown[i].frame.time.seconds()));
            expect_same_turn(expected.shown[i], found.shown.at(i));
        }
    }
}

TEST(Conformance, ASymmetricHeadsetGivesTheSameOnEveryBackend) {
    expect_conformance({"pico4", StereoMode::two_pass, ReferenceSpace::local});
}

TEST(Conformance, AVerticallyAsymmetricHeadsetGivesTheSameOnEveryBackend) {
    expect_conformance({"quest3", StereoMode::instanced, ReferenceSpace::stage});
}

TEST(Conformance, ACantedHeadsetGivesTheSameOnEveryBackend) {
    expect_conformance({"index", StereoMode::multiview, ReferenceSpace::local_floor});
}

}  // namespace
}  // namespace vergence::test
