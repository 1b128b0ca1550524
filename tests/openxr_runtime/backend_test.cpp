// Our OpenXR backend, on what other runtimes that run here do not offer.
#include <chrono>

#include <vergence/core/platform.hpp>
#include <vergence/xr/openxr.hpp>

#include "fixture.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

using namespace std::chrono_literals;

double reported(const Json& report, const char* key) {
    return report.at(key).number(0, 1e18);
}

TEST(OpenXrBackend, GivesTheSameFramesAsTheDirectSimulator) {
    const std::string tour = source_file("tests/simulator/samples/tour.json");
    const std::pair<const char*, RuntimeOptions> cases[] = {
        {"quest3", {}},
        {"pimax-8k", {.reference_space = ReferenceSpace::local}},
        {"odyssey-plus", {.reference_space = ReferenceSpace::local_floor}},
        {"mono", {}},
        {"quad-view", {.view_configuration = ViewConfiguration::quad}},
        {"see-through", {.blend_mode = BlendMode::additive}},
        {"see-through", {.blend_mode = BlendMode::alpha}}};
    for (const auto& [headset, options] : cases) {
        Simulator direct({.headset = load_headset(headset), .script = load_script(tour)}, options);
        BackendRun run("", {.headset = headset, .script = tour}, options);
        while (!direct.is_finished() && !HasFailure()) {
            const Frame& expected = direct.wait_frame();
            SCOPED_TRACE(headset + (" at " + std::to_string(expected.time.seconds())));
            expect_same_frame(run.turn(), expected);
        }
        const RuntimeInfo& info = run.runtime->info();
        EXPECT_EQ(info.view_configuration, direct.info().view_configuration);
        EXPECT_EQ(info.blend_mode, options.blend_mode);
        EXPECT_EQ(info.recommended_view_size, direct.info().recommended_view_size);
        EXPECT_EQ(info.play_area, direct.info().play_area);
        EXPECT_EQ(info.masks.outlines, direct.info().masks.outlines);
        run.finish();
    }
}

TEST(OpenXrBackend, AFloorIsFoundWithoutTheLocalFloorExtension) {
    BackendRun run(
        R"({"at": 0, "head": [1, 2, 1.3, 90, 0, 0]}, {"at": 0.1, "head": [2, 2, 0.9, 90, 0, 0],
                       "event": "recenter"})",
        {.without = "XR_EXT_local_floor,XR_KHR_composition_layer_depth"},
        {.reference_space = ReferenceSpace::local_floor});
    EXPECT_FALSE(run.runtime->info().capabilities.depth);
    EXPECT_LT(distance(run.turn().head.position, Point<Stage>(0, 0, 1.3F)), 1e-5);
    const Frame& frame = run.until(EventType::recentered);
    EXPECT_LT(distance(frame.head.position, Point<Stage>(0, 0, 0.9F)), 1e-5);
    EXPECT_LT(distance(frame.events[0].new_to_old.position, Point<Stage>(0, -1, 0)), 1e-5);
    run.finish();
}

TEST(OpenXrBackend, ControllerModelsLoadAndMoveThroughEitherExtension) {
    for (const char* without : {"XR_MSFT_controller_model", "XR_EXT_interaction_render_model"}) {
        BackendRun run(R"({"at": 0, "controller_models": true,
                           "input": {"/user/hand/right/input/trigger": 1}})",
                       {.without = without});
        const ControllerModel* model = nullptr;
        for (int turns = 0; model == nullptr && turns < 100'000; ++turns) {
            run.turn();
            model = run.runtime->controller_model(Hand::right);
        }
        ASSERT_NE(model, nullptr) << without;
        EXPECT_TRUE(model->glb.starts_with("glTF"));
        ASSERT_EQ(model->parts.size(), 1);
        EXPECT_EQ(model->parts[0].node, "trigger");
        EXPECT_NEAR(model->parts[0].pose.rotation.x, -0.258819, 1e-5);  // sin(-30 / 2 degrees)
        run.finish();
    }
}

TEST(OpenXrBackend, MasksChangeAndMayBeEmpty) {
    BackendRun run(R"({"at": 0.02, "hidden_percent": 30}, {"at": 0.04, "hidden_percent": 0})");
    const Tangents view = run.turn().views[1].tangents;
    EXPECT_NEAR(hidden_share(run.runtime->hidden_areas()[1], view), 0.1066, 1e-4);
    run.until(EventType::mask_changed);
    EXPECT_NEAR(hidden_share(run.runtime->hidden_areas()[1], view), 0.3, 1e-4);
    run.until(EventType::mask_changed);
    EXPECT_TRUE(run.runtime->hidden_areas()[1].empty());
    EXPECT_EQ(run.messages.text(), "");
    run.finish();
}

TEST(OpenXrBackend, AHundredMillisecondsOfVibrationArriveAsNanoseconds) {
    BackendRun run;
    run.turn();
    run.runtime->vibrate(Hand::left, {100ms, 160, 0.5F});
    const std::vector<Json> pulses = run.finish().at("haptics").items(10);
    ASSERT_EQ(pulses.size(), 1);
    EXPECT_EQ(pulses[0].at("hand").text(), "left");
    EXPECT_EQ(reported(pulses[0], "duration_ns"), 1e8);
    EXPECT_EQ(reported(pulses[0], "frequency"), 160);
}

TEST(OpenXrBackend, TakingTheHeadsetOffThreeTimesResumesOneSession) {
    BackendRun run(R"({"at": 0.1, "event": "headset_off"}, {"at": 0.15, "event": "headset_on"},
                      {"at": 0.2, "event": "headset_off"}, {"at": 0.25, "event": "headset_on"},
                      {"at": 0.3, "event": "headset_off"}, {"at": 0.35, "event": "headset_on"})",
                   {.headset = "pimax-8k"});
    for (const double time : {0.15, 0.25, 0.35}) {
        EXPECT_FALSE(run.until(EventType::paused).should_render);
        const Frame& frame = run.until(EventType::resumed);
        EXPECT_TRUE(frame.should_render);
        EXPECT_NEAR(frame.time.seconds(), time, 1e-6);
    }
    EXPECT_EQ(reported(run.finish(), "sessions"), 1);
}

TEST(OpenXrBackend, TheLoopIsThrottledWhileTheHeadsetSleeps) {
    BackendRun run(R"({"at": 0.01, "event": "headset_off"})");
    run.until(EventType::paused);
    const Duration start = platform::steady_time();
    while (platform::steady_time() - start < seconds(0.5)) run.turn();
    const double elapsed = (platform::steady_time() - start).seconds();
    EXPECT_LE(reported(run.finish(), "idle_polls"), (elapsed + 0.5) * 72);
}

TEST(OpenXrBackend, AMissingRuntimeOrHeadsetIsNamedOrWaitedFor) {
    for (const auto& [event, code] : {std::pair("runtime_lost", ErrorCode::no_runtime),
                                      {"session_lost", ErrorCode::no_headset}}) {
        const std::string steps = R"({"at": 0, "event": ")" + std::string(event) +
                                  R"("}, {"at": 0.15, "event": "runtime_back"})";
        EXPECT_TRUE(fails_with(code, "_UNAVAILABLE", [&] { BackendRun run(steps); }));
        BackendRun run(steps, {}, {.wait = true});
        EXPECT_EQ(run.turn().state, SessionState::disconnected);
        EXPECT_TRUE(run.until(EventType::started).should_render);
        run.finish();
    }
}

TEST(OpenXrBackend, RenderingResumesAfterEveryKindOfLoss) {
    for (const std::string loss : {"session_lost", "runtime_lost", "runtime_crash"}) {
        BackendRun run(R"({"at": 0, "input": {"/user/hand/left/input/squeeze": 1}},
                          {"at": 0.03, "event": ")" +
                       loss + R"("}, {"at": 0.08, "event": "runtime_back"})");
        EXPECT_TRUE(run.turn().input(actions::grab).down);
        EXPECT_TRUE(run.until(EventType::runtime_lost).input(actions::grab).released);
        EXPECT_EQ(run.graphics.device(), nullptr);
        const Frame& frame = run.until(EventType::resumed);
        EXPECT_TRUE(frame.should_render);
        EXPECT_FALSE(frame.input(actions::grab).pressed);
        EXPECT_EQ(reported(run.finish(), "sessions"), 2) << loss;
    }
}

TEST(OpenXrBackend, QuittingIsPromptInEveryState) {
    for (const std::string event : {"focus_lost", "headset_off", "session_lost", "runtime_crash"}) {
        BackendRun run(R"({"at": 0.01, "event": ")" + event + "\"}");
        for (int turn = 0; turn < 4; ++turn) run.turn();
        run.runtime->request_quit();
        EXPECT_TRUE(run.turn().has(EventType::quit)) << event;
        run.finish();
    }
}

TEST(OpenXrBackend, ARejectedPathIsNamedAndCostsOnlyItsBinding) {
    const std::string touch = "/interaction_profiles/oculus/touch_controller";
    const std::string rejected = "/user/hand/left/input/trigger/curl_fb";
    RuntimeOptions options;
    const ButtonAction fire = options.actions.add_button(
        {.name = "fire",
         .bindings = {{rejected, touch}, {"/user/hand/left/input/y/click", touch}}});
    BackendRun run(R"({"at": 0, "input": {"/user/hand/left/input/y": 1,
                                          "/user/hand/right/input/trigger": 1}})",
                   {}, options);
    const Frame& frame = run.turn();
    EXPECT_TRUE(run.messages.has("'fire' is not bound to '" + rejected));
    EXPECT_TRUE(frame.input(fire).down);
    EXPECT_TRUE(frame.input(actions::select).down);
}

TEST(OpenXrBackend, TwoDeclaredSetsCanBeSwitchedAndLayered) {
    RuntimeOptions options;
    const Binding button{"/user/hand/right/input/a/click"};
    const ActionSet walking = options.actions.add_set({.name = "walking"});
    const ActionSet driving =
        options.actions.add_set({.name = "driving", .priority = 1, .active = false});
    const auto jump =
        options.actions.add_button({.name = "jump", .set = walking, .bindings = {button}});
    const auto horn =
        options.actions.add_button({.name = "horn", .set = driving, .bindings = {button}});
    BackendRun run(R"({"at": 0, "input": {"/user/hand/right/input/a": 1}})", {}, options);
    for (const bool drives : {false, true, false}) {
        run.runtime->set_active(driving, drives);
        const Frame& frame = run.turn();
        EXPECT_EQ(frame.input(jump).down, !drives);
        EXPECT_EQ(frame.input(horn).down, drives);
    }
    run.finish();
}

// The left view of the PICO 4 spans tangents of 1.279942 each way, from an eye 32 mm to the left.
TEST(OpenXrBackend, FlatAndCurvedLayersStandWhereTheyWerePut) {
    const auto picture = std::make_shared<const Image>(
        Image{2, 2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}});
    for (const float radius : {0.0F, 1.0F}) {
        BackendRun run("", {.headset = "pico4", .screenshot = "a.png", .frames = 1});
        run.layers = {{picture, {{-0.032F, 1, 1.6F}}, {1.6F, 1}, radius}};
        run.turn();
        run.finish();
        const Image seen = load_image(run.settings.screenshot);
        const auto at = [&](float across, float up) {
            return seen.at(static_cast<std::uint32_t>(32 + across * 25),
                           static_cast<std::uint32_t>(32 - up * 25));
        };
        EXPECT_EQ(at(-0.7F, 0.4F), picture->at(0, 0));
        EXPECT_EQ(at(0.7F, 0.4F), picture->at(1, 0));
        EXPECT_EQ(at(-0.7F, -0.4F), picture->at(0, 1));
        // Curved round the eye, its edge is at tan 0.8 = 1.03; flat, it is at 0.8.
        EXPECT_EQ(at(0.95F, 0.45F) == picture->at(1, 0), radius > 0);
        EXPECT_NE(at(1.1F, 0.45F), picture->at(1, 0));
    }
}

}  // namespace
}  // namespace vergence::test
