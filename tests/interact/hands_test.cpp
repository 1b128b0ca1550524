#include <vergence/core/files.hpp>
#include <vergence/interact/hand_models.hpp>
#include <vergence/math/overlap.hpp>
#include <vergence/math/rotations.hpp>
#include <vergence/xr/bare_hands.hpp>

#include "bench_top.hpp"
#include "core/json.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

constexpr const char* simple_controller = "/interaction_profiles/khr/simple_controller";
constexpr FingerCurls open_hand{}, fist{1, 1, 1, 1, 1}, pointing{1, 0, 1, 1, 1},
    pinch{0.9F, 0.6F, 0, 0, 0};

/// A runtime that says what the test tells it to.
struct Puppet final : Backend {
    Puppet() : Backend({}) {}

    const ControllerModel* controller_model(Hand /*hand*/) override { return model; }
    void read_frame(Frame& reading) override {
        reading.state = SessionState::focused;
        read(reading);
    }
    std::string_view name() const override { return "puppet"; }
    void request_quit() override {}
    const ViewTargets* acquire(const TargetShape& /*shape*/) override { return nullptr; }
    void read_late(Tracked<Head>& /*head*/, PerHand<HandState>& /*hands*/) override {}
    void present(const Submission& /*submission*/) override {}
    void pulse(Hand /*hand*/, const Vibration& /*vibration*/) override {}

    std::function<void(Frame&)> read;
    const ControllerModel* model = nullptr;
};

TEST(HandModels, TheBuiltInControllerIsDrawnAndItsButtonsMove) {
    testing::Session vr({.app = {.render_scale = 0.15}});
    HandModels hands(vr.rig, vr.app.runtime());
    vr.each_frame([&](const Frame& frame) { hands.update(frame); });
    const Image without = vr.picture();
    EXPECT_TRUE(hands.has_changed(Hand::right));
    EXPECT_EQ(hands.look(Hand::right), ControllerLook::built_in);
    vr.move_hand(Hand::right, {0, 0.2F, 1.55F}, {60_deg, 20_deg});
    vr.step();
    EXPECT_FALSE(hands.has_changed(Hand::right));
    EXPECT_GT(differing_share(vr.picture(), without), 0.005);

    for (const auto& [control, part] : {std::pair{"trigger", "trigger"},
                                        {"squeeze", "squeeze"},
                                        {"a", "primary"},
                                        {"b", "secondary"},
                                        {"thumbstick/x", "stick"}}) {
        const Node node = vr.scene.find(part, hands.controller(Hand::right));
        const auto at_rest = vr.scene.placement(node);
        vr.press(Hand::right, control);
        vr.step();
        EXPECT_NE(vr.scene.placement(node), at_rest) << part;
    }
    vr.raise(ScriptEvent::right_lost);
    vr.step();
    EXPECT_EQ(hands.look(Hand::right), ControllerLook::none);
    EXPECT_EQ(differing_share(vr.picture(), without), 0);
}

TEST(HandModels, TheRuntimesModelTakesOverWithItsTriggerMoving) {
    testing::Session vr;
    HandModels hands(vr.rig, vr.app.runtime());
    vr.each_frame([&](const Frame& frame) { hands.update(frame); });
    vr.step(2);
    const Node built_in = hands.controller(Hand::left);
    vr.simulator().apply({.controller_models = true});
    vr.move_hand(Hand::left, {1, 2, 3});
    vr.press(Hand::left, "trigger");
    vr.step();
    EXPECT_TRUE(hands.has_changed(Hand::left));
    ASSERT_EQ(hands.look(Hand::left), ControllerLook::from_runtime);
    EXPECT_FALSE(vr.scene.is_enabled(built_in));
    // The simulator's blade hangs 14 mm under its hinge, which has turned by 30 degrees.
    const Node blade = vr.scene.find("blade", hands.controller(Hand::left));
    EXPECT_TRUE(is_at(vr.scene.model_to_world(blade).position,
                      {1, 2.045F - 0.007F, 2.982F - 0.01212F}, 1e-4F));
}

TEST(HandModels, ABrokenModelIsOneWarningAndALargeOneLoadsInTheBackground) {
    Simulator simulator;
    simulator.apply({.controller_models = true});
    const Frame tracked = simulator.wait_frame();
    ControllerModel good = *simulator.controller_model(Hand::left);
    good.glb = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "trigger"}]})" +
               std::string(100'000, ' ');
    const ControllerModel broken{.id = 7, .glb = "not a model"};

    Puppet runtime;
    runtime.read = [&](Frame& reading) { reading.hands.left = tracked.hands.left; };
    Scene scene;
    Rig rig(scene);
    std::vector<std::string> warnings;
    const Log log{[&](Severity, std::string_view text) { warnings.emplace_back(text); }};
    HandModels hands(rig, runtime, {.log = log});
    runtime.model = &broken;
    for (int frame = 0; frame < 3; ++frame) hands.update(runtime.wait_frame());
    EXPECT_EQ(hands.look(Hand::left), ControllerLook::built_in);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_NE(warnings[0].find("the controller's model"), std::string::npos);

    runtime.model = &good;
    while (hands.look(Hand::left) == ControllerLook::built_in && warnings.size() == 1) {
        hands.update(runtime.wait_frame());
    }
    EXPECT_EQ(hands.look(Hand::left), ControllerLook::from_runtime);
}

TEST(BareHands, APinchIsTheTriggerAndAFistIsTheGrip) {
    AppOptions options;
    const ButtonAction fire = options.actions.add_button(
        {.name = "fire", .bindings = {{"/user/hand/*/input/trigger/value"}}});
    for (const Hand hand : both_hands) {
        BenchTop top({.app = options});
        const Node box = top.thing({0, 0.5F, 1});
        top.move_hand(hand, {0, 0.5F, 1});
        const auto shape = [&](const FingerCurls& curls) {
            ScriptStep step;
            step.fingers[hand] = curls;
            top.simulator().apply(step);
            const Frame& frame = top.step();
            EXPECT_EQ(frame.input(fire).down, frame.input(actions::select, hand).down);
            return std::pair{frame.input(fire).down, frame.input(actions::grab, hand).down};
        };
        EXPECT_EQ(shape(fist), std::pair(false, false));  // Round a controller.
        top.simulator().apply({.profile = simple_controller});
        EXPECT_EQ(shape(open_hand), std::pair(false, false));
        EXPECT_TRUE(is_bare(top.frame(), hand));
        EXPECT_EQ(shape(pointing), std::pair(false, false));
        EXPECT_EQ(shape(pinch), std::pair(true, false));
        EXPECT_EQ(shape(fist), std::pair(false, true));
        EXPECT_EQ(top.grabber.held(hand), box);
    }
}

// WebXR has Y up and -Z forward, and writes a pose as x y z qx qy qz qw.
template <class From, class To>
Pose<From, To> webxr_pose(const std::vector<Json>& numbers, std::size_t first) {
    const auto at = [&](std::size_t i) {
        return static_cast<float>(numbers[first + i].number(-9, 9));
    };
    return {{at(0), -at(2), at(1)}, normalize(Quat::from_xyzw(Vec4{at(3), -at(5), at(4), at(6)}))};
}

/// Gives the runtime the head and the joints alone, and returns the poses that the headset chose.
PerHand<HandState> read_quest_frame(const std::vector<Json>& recorded, Frame& reading) {
    reading.time = milliseconds(recorded[0].number(0, 1e9));
    reading.head = {webxr_pose<Head, Stage>(recorded, 1), {}, {}, Tracking::tracked};
    PerHand<HandState> chosen;
    for (std::size_t index = 8; index < recorded.size(); ++index) {
        const std::vector<Json> source = recorded[index].items(11);
        const std::int64_t id = source[0].whole_number(0, 5);
        if (id != 2 && id != 3) continue;
        const Hand hand = id == 2 ? Hand::left : Hand::right;
        const Pose<Aim, Stage> aim = webxr_pose<Aim, Stage>(source, 1);
        chosen[hand] = {{webxr_pose<Grip, Stage>(source[8].items(7), 0)}, {aim}};
        const std::vector<Json> numbers = source[9].items(200);
        auto& joints = reading.skeletons[hand].emplace().joints;
        for (std::size_t joint = 0; joint < 25; ++joint) {
            joints[joint + 1] = {webxr_pose<Model, Aim>(numbers, 8 * joint) * aim,
                                 static_cast<float>(numbers[8 * joint + 7].number(0, 1))};
        }
        // WebXR has no palm, which is half way along the middle finger's first bone.
        joints[0] = {interpolate<Model, Stage>(joints[11], joints[12], 0.5F), joints[11].radius};
    }
    return chosen;
}

// The user opens their hands, points for seconds on end, and waves their fingers. The headset
// reports no pinch in all of it.
TEST(BareHands, ARealRecordingGivesTheHeadsetsOwnPosesAndNoFalseClick) {
    SKIP_WITHOUT_TEST_DATA();
    const Json file = Json::parse_foreign(
        read_file(data_file("motion/webxr/quest3_hands_and_controllers.json"), 1 << 22), "hands");
    testing::Session vr({.app = {.render_scale = 0.3}});
    const PerView<View> views = vr.step().views;
    Puppet runtime;
    HandModels hands(vr.rig, runtime);
    std::vector<float> aim_errors;
    double most_drawn = 0;
    int frames_with_hands = 0;
    for (const Json& recorded : file.at("frames").items(2000)) {
        PerHand<HandState> chosen;
        runtime.read = [&](Frame& reading) {
            reading.views = views;
            chosen = read_quest_frame(recorded.items(12), reading);
        };
        const Frame& frame = runtime.wait_frame();
        vr.rig.update(frame);
        hands.update(frame);
        for (const Hand hand : both_hands) {
            ASSERT_EQ(is_bare(frame, hand), frame.skeletons[hand].has_value());
            ASSERT_FALSE(frame.input(actions::select, hand).down);
            ASSERT_FALSE(frame.input(actions::grab, hand).down);
            if (!frame.skeletons[hand]) continue;
            const Tracked<Grip>& grip = frame.hands[hand].grip;
            ASSERT_TRUE(is_at(grip.position, chosen[hand].grip.position.xyz(), 0.008F));
            ASSERT_LT(angle_of(inverse(grip.rotation) * chosen[hand].grip.rotation).degrees(), 1);
            aim_errors.push_back(angle_between(frame.hands[hand].aim_ray().direction,
                                               chosen[hand].aim_ray().direction)
                                     .degrees());
            const Point<Stage> tip = (*frame.skeletons[hand])[HandJoint::index_tip].position;
            ASSERT_TRUE(contains(vr.scene.bounds(hands.root(hand)), relabel<World>(tip)));
        }
        if (!frame.skeletons.right || ++frames_with_hands % 200 != 0) continue;
        const Image with = vr.picture();
        for (const Hand hand : both_hands) vr.scene.set_enabled(hands.root(hand), false);
        most_drawn = std::max(most_drawn, differing_share(with, vr.picture(), 0.03));
        for (const Hand hand : both_hands) vr.scene.set_enabled(hands.root(hand), true);
    }
    ASSERT_EQ(aim_errors.size(), 667U + 756);
    std::ranges::sort(aim_errors);
    EXPECT_LT(aim_errors[aim_errors.size() / 2], 25);  // The headset also follows the wrist.
    EXPECT_GT(most_drawn, 0.01);
}

}  // namespace
}  // namespace vergence::test
