// The code of docs/input.md and docs/simulator.md, with what it should give.
#include <gtest/gtest.h>

#include <vergence/simulator/simulator.hpp>

namespace vergence {
namespace {

TEST(Input, TheDefaultActions) {
    Simulator runtime;
    runtime.wait_frame();
    runtime.set_input("/user/hand/left/input/thumbstick", {0, 1});
    runtime.set_input("/user/hand/right/input/trigger", {1});

    using namespace std::chrono_literals;

    const Frame& frame = runtime.wait_frame();
    const Vec2 move = frame.input(actions::stick, Hand::left).value;
    if (frame.input(actions::select, Hand::right).pressed) {
        const Ray<Stage> ray = frame.hands.right.aim_ray();
        EXPECT_GT(ray.direction.y, 0);
        runtime.vibrate(Hand::right, {.duration = 50ms, .amplitude = 0.5F});
    }
    EXPECT_EQ(move, (Vec2{0, 1}));
    EXPECT_EQ(runtime.haptics().size(), 1);
}

TEST(Input, ActionsOfYourOwn) {
    RuntimeOptions options;
    const ActionSet driving =
        options.actions.add_set({.name = "driving", .priority = 1, .active = false});
    const ButtonAction boost = options.actions.add_button({
        .name = "boost",
        .set = driving,
        .localized = {{"en_US", "Boost"}, {"de_DE", "Schub"}},
        .threshold = 0.9F,
        .bindings = {{"/user/hand/*/input/trigger/value"}},
    });
    Simulator runtime({}, options);
    runtime.set_input("/user/hand/left/input/trigger", {1});
    EXPECT_FALSE(runtime.wait_frame().input(boost).down);
    runtime.set_active(driving, true);
    EXPECT_TRUE(runtime.wait_frame().input(boost).down);
}

TEST(Simulating, FromCode) {
    Simulator simulator({.headset = load_headset("index")});
    simulator.move_head({{0, 0, 1.2F}});
    simulator.set_input("/user/hand/right/input/trigger", {1});
    simulator.raise(ScriptEvent::left_lost);
    const Frame& frame = simulator.wait_frame();
    EXPECT_EQ(frame.head.position.z, 1.2F);
    EXPECT_TRUE(frame.input(actions::select).down);
    EXPECT_FALSE(frame.hands.left.grip.is_valid());
}

}  // namespace
}  // namespace vergence
