// The logic that all backends share, on readings that no healthy runtime would give.
#include <cmath>

#include <gtest/gtest.h>

#include <vergence/xr/backend.hpp>

#include "support/errors.hpp"

namespace vergence::test {
namespace {

using namespace std::chrono_literals;

class HandFed final : public Backend {
public:
    explicit HandFed(RuntimeOptions options = {}) : Backend(std::move(options)) {
        next.actions.resize(actions().all().size());
        next.head.tracking = next.hands.left.grip.tracking = Tracking::tracked;
    }

    const Frame& with(std::uint32_t action, Hand hand, float value, bool active = true) {
        next.actions[action].hands[hand] = {.value = {value, 0}, .active = active};
        return wait_frame();
    }

    std::string_view name() const override { return "hand-fed"; }
    void request_quit() override {}

    Frame next{.time = seconds(500),
               .period = milliseconds(10),
               .state = SessionState::focused,
               .should_render = true,
               .views = {View{}}};
    std::vector<Vibration> pulses;

private:
    void read_frame(Frame& reading) override { reading = next; }
    const ViewTargets* acquire(const TargetShape&) override { return &targets_; }
    void read_late(Tracked<Head>& head, PerHand<HandState>&) override { head = next.head; }
    void present(const Submission&) override {}
    void pulse(Hand, const Vibration& vibration) override { pulses.push_back(vibration); }

    ViewTargets targets_;
};

TEST(Backend, AButtonFromAThresholdDoesNotChatter) {
    HandFed runtime;
    std::string states;
    for (const float pull : {0.0F, 0.49F, 0.5F, 0.45F, 0.52F, 0.41F, 0.39F, 0.45F}) {
        const auto select = runtime.with(actions::select.index, Hand::left, pull)
                                .input(actions::select, Hand::left);
        states += select.pressed ? 'P' : select.released ? 'R' : select.down ? 'd' : '.';
        EXPECT_EQ(select.changed, select.pressed || select.released);
    }
    EXPECT_EQ(states, "..PdddR.");
}

TEST(Backend, AValueHasItsDeltaAndTheStrongerHandWins) {
    HandFed runtime;
    runtime.with(actions::trigger.index, Hand::left, 0.25F);
    const Frame& frame = runtime.with(actions::trigger.index, Hand::right, 0.75F);
    EXPECT_FALSE(frame.input(actions::trigger, Hand::left).changed);
    EXPECT_EQ(frame.input(actions::trigger).value, 0.75F);
    EXPECT_EQ(frame.input(actions::trigger).delta, 0.5F);
    EXPECT_FALSE(frame.input(ValueAction{}).active);
}

TEST(Backend, AHeldButtonIsReleasedWhenItGoesInactiveAndNotPressedWhenItComesBack) {
    HandFed runtime;
    runtime.with(actions::menu.index, Hand::right, 0);
    EXPECT_TRUE(runtime.with(actions::menu.index, Hand::left, 1).input(actions::menu).down);
    const auto gone =
        runtime.with(actions::menu.index, Hand::left, 1, false).input(actions::menu, Hand::left);
    EXPECT_TRUE(gone.released && gone.changed && !gone.active && !gone.down);
    const auto back = runtime.with(actions::menu.index, Hand::left, 1).input(actions::menu);
    EXPECT_TRUE(back.down && !back.pressed);
}

TEST(Backend, NumbersThatAreNotFiniteCountAsLostTracking) {
    HandFed runtime;
    runtime.next.head.position = {1, 2, 3};
    runtime.wait_frame();
    runtime.next.head.position.x = NAN;
    runtime.next.hands.left.grip.rotation = {0, 0, 0, 0};
    runtime.next.views[0].tangents.left = -infinity<>;
    const Frame& frame = runtime.with(actions::trigger.index, Hand::left, NAN);
    EXPECT_EQ(frame.head, (Tracked<Head>{{{1, 2, 3}}}));
    EXPECT_TRUE(frame.has(EventType::controller_lost));
    EXPECT_EQ(frame.views[0], View{});
    EXPECT_FALSE(frame.input(actions::trigger).active);
}

TEST(Backend, ARecentreThatIsNotFiniteMovesNothing) {
    HandFed runtime;
    runtime.next.hands.left.grip.position = {1, 1, 1};
    runtime.wait_frame();
    runtime.next.hands.left.grip = {};
    runtime.next.events = {{.type = EventType::recentered, .new_to_old = {{NAN, 0, 0}}}};
    const Frame& frame = runtime.wait_frame();
    EXPECT_EQ(frame.hands.left.grip.position, (Point<Stage>{1, 1, 1}));
    EXPECT_EQ(frame.events.back(), Event{EventType::recentered});
}

TEST(Backend, ALostHandStaysWhereItIsInTheRoomThroughARecentre) {
    HandFed runtime;
    runtime.next.hands.left.grip.position = {1, 1, 1};
    runtime.wait_frame();
    runtime.next.hands.left.grip = {};
    runtime.next.events = {
        {.type = EventType::recentered, .new_to_old = {{1, 0, 0}, rotation_z(degrees(90))}}};
    EXPECT_LT(distance(runtime.wait_frame().hands.left.grip.position, Point<Stage>{1, 0, 1}), 1e-6);
}

TEST(Backend, TimeStartsAtZeroNeverGoesBackAndCountsMissedRefreshes) {
    HandFed runtime;
    const Frame& frame = runtime.wait_frame();
    EXPECT_EQ(frame.time, Duration{});
    runtime.next.time += milliseconds(31);
    EXPECT_EQ(runtime.wait_frame().missed, 2U);
    runtime.next.time -= milliseconds(5);
    EXPECT_EQ(runtime.wait_frame().delta, Duration{});
    EXPECT_NEAR(frame.time.milliseconds(), 31, 1e-6);
}

TEST(Backend, CallsOutOfOrderAndBadSubmissionsAreRefused) {
    HandFed runtime;
    Submission good{.views = {View{}}};
    const auto acquire = [&] { runtime.acquire_targets(TargetLayout::separate, {8, 8}); };
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "after wait_frame", acquire));
    runtime.wait_frame();
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "after acquire_targets",
                           [&] { runtime.submit(good); }));
    acquire();
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "once", acquire));
    const auto refuses = [&](std::string_view words, const Submission& bad) {
        return fails_with(ErrorCode::bad_argument, words, [&] { runtime.submit(bad); });
    };
    EXPECT_TRUE(refuses("0 views", {}));
    EXPECT_TRUE(refuses("finite", {.head = {{NAN, 0, 0}}, .views = good.views}));
    EXPECT_TRUE(refuses("depth range", {.views = good.views, .near_distance = 0}));
    EXPECT_TRUE(refuses("no picture", {.views = good.views, .layers = {{}}}));
    const auto picture = std::make_shared<Image>(Image::filled(1, 1));
    EXPECT_TRUE(
        refuses("radius", {.views = good.views, .layers = {{.image = picture, .radius = 0.1F}}}));
    runtime.submit(good);
    Tracked<Head> head;
    PerHand<HandState> hands;
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "locate_late",
                           [&] { runtime.locate_late(head, hands); }));
}

TEST(Backend, VibrationNeedsFocusAndSoundNumbers) {
    HandFed runtime;
    runtime.wait_frame();
    runtime.vibrate(Hand::left, {.duration = 100ms, .amplitude = 3});
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "0 or more",
                           [&] { runtime.vibrate(Hand::left, {-1ms}); }));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "haptic action",
                           [&] { runtime.vibrate(Hand::left, {.action = {0}}); }));
    runtime.next.state = SessionState::visible;
    runtime.wait_frame();
    runtime.vibrate(Hand::left, {100ms});
    ASSERT_EQ(runtime.pulses.size(), 1U);
    EXPECT_EQ(runtime.pulses[0].amplitude, 1);
}

}  // namespace
}  // namespace vergence::test
