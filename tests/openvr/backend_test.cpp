// What is particular to OpenVR. What all backends share is in the conformance tests.
#include <cstdlib>
#include <filesystem>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <vergence/core/platform.hpp>
#include <vergence/gltf/gltf.hpp>
#include <vergence/math/camera.hpp>
#include <vergence/xr/interop/device_binding.hpp>
#include <vergence/xr/openvr.hpp>

#include "openvr/environment.hpp"
#include "support/errors.hpp"
#include "support/messages.hpp"
#include "xr/openvr/skeleton.hpp"

namespace vergence::test {
namespace {

class OpenVr : public ::testing::Test {
protected:
    void SetUp() override {
        set_variables(openvr_environment(folder));
        options.log = messages.log();
    }

    void set_up(std::string_view steps, const char* quirks = "",
                const std::string& headset = "index") {
        const std::string script = folder.write(fmt::format("script-{}.json", ++scripts),
                                                fmt::format(R"({{"steps": [{}]}})", steps));
        set_variable("VERGENCE_SIMULATOR_SCRIPT", script);
        set_variable("VERGENCE_SIMULATOR_HEADSET", headset);
        set_variable("VERGENCE_TEST_QUIRKS", quirks);
    }

    const Frame& open() {
        runtime.reset();
        runtime = open_openvr(options, binding);
        return runtime->wait_frame();
    }

    bool reaches(const std::function<bool(const Frame&)>& condition) {
        for (int turn = 0; turn < 1000; ++turn) {
            if (condition(runtime->wait_frame())) return true;
        }
        return false;
    }

    ScratchFolder folder;
    int scripts = 0;
    Messages messages;
    RuntimeOptions options;
    DeviceBinding binding;
    std::unique_ptr<Runtime> runtime;
};

using Column = std::array<float, 4>;

Column times(const HmdMatrix44_t& matrix, const Column& v) {
    Column result{};
    for (int i = 0; i < 16; ++i) result[i / 4] += matrix.m[i / 4][i % 4] * v[i % 4];
    return result;
}

Column inverse_times(const HmdMatrix34_t& rigid, const Column& v) {
    Column result{0, 0, 0, 1};
    for (int i = 0; i < 9; ++i)
        result[i % 3] += rigid.m[i / 3][i % 3] * (v[i / 3] - rigid.m[i / 3][3]);
    return result;
}

template <class Table>
Table& table_of(const char* name) {
    EVRInitError error{};
    using Find = void*(const char*, EVRInitError*);
    return *static_cast<Table*>(reinterpret_cast<Find*>(
        platform::library_function("openvr_api", "VR_GetGenericInterface"))(name, &error));
}

// projection * inverse(eye to head) * inverse(head pose), on column vectors.
Column hellovr_clip(EVREye eye, const Column& point) {
    auto& system = table_of<VR_IVRSystem_FnTable>("FnTable:IVRSystem_022");
    auto& compositor = table_of<VR_IVRCompositor_FnTable>("FnTable:IVRCompositor_027");
    std::uint32_t frame = 0, next = 0;
    TrackedDevicePose_t head{};
    compositor.GetLastPosePredictionIDs(&frame, &next);
    compositor.GetPosesForFrame(frame, &head, 1);
    return times(system.GetProjectionMatrix(eye, 0.1F, 30),
                 inverse_times(system.GetEyeToHeadTransform(eye),
                               inverse_times(head.mDeviceToAbsoluteTracking, point)));
}

void expect_clip(const Frame& frame, EVREye eye, const Point<Stage>& point,
                 const Column& expected) {
    const View& view = frame.views[eye];
    const auto clip = point * (inverse(frame.head) * inverse(view.eye_to_head) *
                               *perspective<Eye>(view.tangents, 0.1F, 30));
    const Column found{clip.x, clip.y, clip.z, clip.w};
    for (int i = 0; i < 4; ++i)
        EXPECT_NEAR(found[i], expected[i], 2e-5) << "eye " << eye << ", element " << i;
}

TEST_F(OpenVr, MatricesEqualThoseOfHellovr) {
    for (const char* headset : {"quest3", "index", "starvr-one"}) {
        SCOPED_TRACE(headset);
        set_up(R"({"at": 0, "head": [-1, 0.5, 1.2, 170, 35, -20]})", "", headset);
        const Frame& frame = open();
        for (const EVREye eye : openvr::eyes) {
            for (const Vec3 p : {Vec3{0, 0, 0}, Vec3{-2, -3, 2}, Vec3{1, 2, -0.5F}}) {
                expect_clip(frame, eye, Point<Stage>(p), hellovr_clip(eye, {p.x, p.z, -p.y, 1}));
            }
        }
    }
}

TEST_F(OpenVr, MatricesGiveTheWorkedNumbers) {
    const auto open_with = [&](std::string_view left_eye) {
        const std::string headset = folder.write(
            "headset.json",
            fmt::format(R"({{"name": "Worked", "refresh_hz": 90, "render_size": [64, 64], "eyes": {{
            "left": {{"tan": {{"left": -1.39, "right": 1.24, "bottom": -1.47, "top": 1.31}}, "eye_to_head": {}}},
            "right": {{"tan": {{"left": -1.24, "right": 1.39, "bottom": -1.47, "top": 1.31}},
                      "eye_to_head": [[1, 0, 0, 0.032], [0, 1, 0, 0], [0, 0, 1, 0.015]]}}}}}})",
                        left_eye));
        set_up(R"({"at": 0, "head": [0.5, -2, 1.7, 30, -10, 0]})", "", headset);
        return open();
    };
    const Point<Stage> point{-0.5F, 1, 1.2F};
    const Frame parallel = open_with("[[1, 0, 0, -0.032], [0, 1, 0, 0], [0, 0, 1, 0.015]]");
    expect_clip(parallel, EVREye_Eye_Left, point, {0.686264F, 0.214243F, 3.063044F, 3.152834F});
    expect_clip(parallel, EVREye_Eye_Right, point, {0.277956F, 0.214243F, 3.063044F, 3.152834F});
    const Frame canted = open_with(
        "[[0.98480775, 0, 0.17364818, -0.032], [0, 1, 0, 0], [-0.17364818, 0, 0.98480775, 0.015]]");
    expect_clip(canted, EVREye_Eye_Left, point, {1.085580F, 0.204831F, 2.898953F, 2.989290F});
}

TEST_F(OpenVr, WhatIsMissingIsGivenInOpenVrsOwnWords) {
    set_up(R"({"at": 0, "event": "session_lost"})");
    EXPECT_TRUE(
        fails_with(ErrorCode::no_headset, "Hmd Not Found Presence Failed (126)", [&] { open(); }));
    set_up(R"({"at": 0, "event": "runtime_lost"})");
    EXPECT_TRUE(fails_with(ErrorCode::no_runtime, "(301)", [&] { open(); }));
    set_up("", "refuses_manifest");
    EXPECT_TRUE(fails_with(ErrorCode::runtime_failure,
                           "manifest (VRInputError_MismatchedActionManifest)", [&] { open(); }));
    set_variable("VR_OVERRIDE", folder.file("nothing"));
    EXPECT_TRUE(fails_with(ErrorCode::no_runtime, "Installation Not Found (100)", [&] { open(); }));
    EXPECT_EQ(binding.device(), nullptr);
}

TEST_F(OpenVr, TheRuntimeIsFoundThroughThePathRegistryAndItsAbsenceIsQuiet) {
    set_up("");
    const std::string runtime_folder = *platform::environment_variable("VR_OVERRIDE");
    set_variable("VR_OVERRIDE", "");
    set_variable("XDG_CONFIG_HOME", folder.path());
    set_variable("LOCALAPPDATA", folder.path());
    ::testing::internal::CaptureStderr();
    EXPECT_TRUE(fails_with(ErrorCode::no_runtime, "(110)", [&] { open(); }));
    EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");

    folder.write("openvr/openvrpaths.vrpath",
                 fmt::format(R"({{"runtime": ["{}"]}})", runtime_folder));
#ifdef _WIN32
    // The loader asks the system for the folder, which no variable moves. It reads this one in the
    // system's code page.
    set_variable("VR_PATHREG_OVERRIDE",
                 to_utf8(plainly_spelt(to_path(folder.path())) / "openvr/openvrpaths.vrpath"));
#endif
    EXPECT_TRUE(open().should_render);
}

TEST_F(OpenVr, WaitingFindsAHeadsetThatComesLate) {
    set_up(R"({"at": 0, "event": "session_lost"}, {"at": 0.02, "event": "runtime_back"})");
    options.wait = true;
    EXPECT_EQ(open().state, SessionState::disconnected);
    EXPECT_TRUE(messages.has("waiting, because OpenVR finds no headset"));
    EXPECT_TRUE(reaches([](const Frame& frame) { return frame.has(EventType::started); }));
}

TEST_F(OpenVr, HeadAndHandsAreLocatedAgainForTheSameRefresh) {
    set_up(R"({"at": 0, "head": [1, 2, 1.5, 90, 0, 0], "left": [0.5, 2, 1, 30, 40, 50]})",
           "moves_late");
    const Frame& frame = open();
    Tracked<Head> head;
    PerHand<HandState> hands;
    runtime->locate_late(head, hands);
    EXPECT_NEAR(frame.head.position.x, 1, 1e-5);
    EXPECT_LT(distance(head.position, Point<Stage>{1.01F, 2, 1.5F}), 1e-5);
    EXPECT_LT(distance(hands.left.grip.position, Point<Stage>{0.51F, 2, 1}), 1e-5);
}

TEST_F(OpenVr, TheQuirksOfOpenCompositeDoNoHarm) {
    set_up(R"({"at": 0, "right": [0.3, 0.4, 1]}, {"at": 0.05, "event": "right_lost"})",
           "no_refresh_count older_poses stale_poses repeated_events");
    const Frame& frame = open();
    EXPECT_LT(distance(frame.hands.right.grip.position, Point<Stage>{0.3F, 0.4F, 1.005F}), 1e-5);
    Tracked<Head> head;
    PerHand<HandState> hands;
    runtime->locate_late(head, hands);
    EXPECT_EQ(head, frame.head);

    ASSERT_TRUE(reaches([](const Frame& next) { return !next.events.empty(); }));
    EXPECT_EQ(frame.events, (std::vector<Event>{{EventType::controller_lost, Hand::right}}));
    EXPECT_GT(frame.time.seconds(), 0);
}

TEST_F(OpenVr, ARotationThatIsNotFiniteIsLostTracking) {
    set_up(R"({"at": 0, "head": [1, 2, 1.5, 90, 0, 0]})", "bad_rotations");
    const Frame& frame = open();
    const Quat turned = frame.head.rotation;
    EXPECT_FALSE(runtime->wait_frame().head.is_valid());
    EXPECT_EQ(frame.head.rotation, turned);
    EXPECT_TRUE(runtime->wait_frame().head.is_valid());
}

TEST_F(OpenVr, ASeatThatIsNotFiniteIsLeftWhereItWas) {
    set_up(R"({"at": 0, "head": [1, 2, 1.5]})", "bad_seat");
    options.reference_space = ReferenceSpace::local;
    EXPECT_LT(distance(open().head.position, Point<Stage>{1, 2, 1.5F}), 1e-5);
}

TEST_F(OpenVr, TheHeadsetsSoundOutputIsNamed) {
    set_up("");
    open();
    EXPECT_EQ(runtime->info().audio_output, "headphones");
}

TEST_F(OpenVr, AControllersModelLoadsOverSeveralFramesAndMoves) {
    set_up(
        R"({"at": 0, "right": [0, 0, 1, 45, 0, 0], "input": {"/user/hand/right/input/trigger": 0.5}})");
    open();
    EXPECT_EQ(runtime->controller_model(Hand::right), nullptr);
    const ControllerModel* model = nullptr;
    const Duration deadline = platform::steady_time() + seconds(30);
    while (model == nullptr && platform::steady_time() < deadline) {
        runtime->wait_frame();
        model = runtime->controller_model(Hand::right);
    }
    ASSERT_NE(model, nullptr);
    EXPECT_LT(distance(model->model_to_grip.position, Point<Grip>{0, 0.1F, 0.02F}), 1e-5);
    ASSERT_EQ(model->parts.size(), 2U);
    EXPECT_EQ(model->parts[1].node, "trigger");
    EXPECT_NEAR(model->parts[1].pose.position.z, -0.005, 1e-6);

    const Prefab prefab = decode_gltf(model->glb, "controller", {.log = messages.log()});
    EXPECT_EQ(measure(prefab).triangles, 2U);
    EXPECT_LT(length(measure(prefab).bounds.max.xyz() - Vec3{0.1F, 0.2F, 0}), 1e-6);
    EXPECT_EQ(prefab.textures.size(), 1U);
    EXPECT_EQ(messages.text(), "");
}

TEST_F(OpenVr, TheGeneratedManifestLastsAsLongAsTheRuntime) {
    const std::filesystem::path temporary = to_path(folder.file("temporary"));
#ifdef _WIN32
    const char* name = "TMP";
#else
    const char* name = "TMPDIR";
#endif
    const std::string earlier = platform::environment_variable(name).value_or("");
    std::filesystem::create_directory(temporary);
    set_up("");
    set_variable(name, to_utf8(temporary));
    open();
    set_variable(name, earlier);
    EXPECT_FALSE(std::filesystem::is_empty(temporary));
    runtime.reset();
    EXPECT_TRUE(std::filesystem::is_empty(temporary));
}

// The wrists and the metacarpals' quarter turn are those of Valve's sample driver for an Index.
TEST(OpenVrSkeleton, ValvesRestingHandsPointForwardWithTheirBacksOutward) {
    for (const Hand hand : both_hands) {
        const float side = hand == Hand::left ? 1 : -1;
        const Quat wrist{-0.078608F, -0.920279F * side, 0.379296F * side, -0.055147F};
        const Quat finger = wrist * (hand == Hand::left ? Quat{0.5F, -0.5F, 0.5F, 0.5F}
                                                        : Quat{-0.5F, 0.5F, 0.5F, 0.5F});
        openvr::Bones bones{};
        bones.fill({{}, {finger.w, finger.x, finger.y, finger.z}});
        bones[1].orientation = {wrist.w, wrist.x, wrist.y, wrist.z};
        const HandSkeleton skeleton = openvr::to_skeleton(hand, bones, {});
        for (const HandJoint joint : {HandJoint::wrist, HandJoint::middle_metacarpal}) {
            EXPECT_GT((forward_in<Model> * skeleton[joint]).y, 0.7F);
            EXPECT_GT((up_in<Model> * skeleton[joint]).x * -side, 0.95F);
        }
    }
}

}  // namespace
}  // namespace vergence::test
