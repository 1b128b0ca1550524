#include <random>

#include <fmt/core.h>

#include "fixture.hpp"

namespace vergence::test {
namespace {

// Making a Vulkan device would be nearly all of the cost of a sequence.
class ReusedDevice final : public VulkanBinding {
public:
    gpu::DeviceHandles open(gpu::DeviceFactory& factory) override {
        EXPECT_EQ(factory.required_gpu(device_.handles().instance),
                  device_.handles().physical_device);
        return device_.handles();
    }
    void finish_work() override { device_.wait_idle(); }
    void close() noexcept override {}

private:
    gpu::Device device_;
};

// So that idling takes little real time.
constexpr std::string_view fast_headset = R"({"name": "Fast", "refresh_hz": 1000,
    "render_size": [8, 8], "eyes": [{"tan": {"left": -1, "right": 1, "bottom": -1, "top": 1},
    "eye_to_head": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]}]})";

constexpr std::string_view all_is_well = R"({"at": 0.03, "play_area": [1, 1], "ipd_mm": 60,
    "event": ["runtime_back", "headset_on", "focus_gained", "tracking_found", "left_found",
              "right_found"], "head": [0, 0, 0.5],
    "input": {"/user/hand/left/input/trigger": 0, "/user/hand/right/input/trigger": 0}})";

std::string random_steps(std::mt19937& random) {
    // Coming back from a loss takes a tenth of a second, so most sequences leave those events out.
    const auto kinds =
        static_cast<unsigned>(random() % 6 == 0 ? ScriptEvent::quit : ScriptEvent::session_lost);
    std::string steps = R"({"at": 0, "head": [0, 0, 2]}, )";
    unsigned refresh = 0;
    for (int step = 0; step < 12; ++step) {
        refresh += random() % 3;
        const std::string_view event = script_event_names[random() % kinds];
        const char* hand = name_of(both_hands[random() % 2]);
        const auto pull = random() % 2;
        constexpr const char* extras[] = {
            R"("missed_frames": 1)",
            R"("hidden_percent": 10)",
            R"("controller_models": true)",
            R"("left_fingers": [0, 0, 0, 0, 0])",
            R"("profile": "/interaction_profiles/htc/vive_controller")",
            R"("comment": "")"};
        steps += fmt::format(
            R"({{"at": {}, "event": "{}", "input": {{"/user/hand/{}/input/trigger": {}}}, {}}}, )",
            refresh / 1000.0, event, hand, pull, extras[random() % std::size(extras)]);
    }
    return steps.append(all_is_well);
}

// Like a careless program, it sometimes drops a frame half way.
void use_frame(Runtime& runtime, const Frame& frame, std::mt19937& random) {
    runtime.vibrate(both_hands[random() % 2], {});
    runtime.controller_model(Hand::left);
    if (!frame.should_render || random() % 8 == 0) return;
    runtime.acquire_targets(random() % 8 == 0 ? TargetLayout::separate : TargetLayout::layered,
                            {8, 8});
    if (random() % 8 == 0) return;
    Tracked<Head> head;
    PerHand<HandState> hands;
    runtime.locate_late(head, hands);
    runtime.submit({.head = head, .views = frame.views});
}

void run_sequence(unsigned seed, const std::string& headset, VulkanBinding& device) {
    std::mt19937 random(seed);
    const std::string steps = random_steps(random);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, steps));
    BackendRun run(steps, {.headset = headset}, {.wait = true}, &device);
    Frame before;
    for (int turns = 0;; ++turns) {
        ASSERT_LT(turns, 10'000) << "it never recovered";
        const Frame& frame = run.runtime->wait_frame();
        ASSERT_GE(frame.time, before.time);
        for (const Hand hand : both_hands) {
            const auto button = frame.input(actions::select, hand);
            const bool is_usable =
                frame.state == SessionState::focused && frame.hands[hand].grip.is_valid();
            ASSERT_EQ(button.active, is_usable);
            ASSERT_TRUE(is_usable || !button.down);
            ASSERT_EQ(button.released, before.input(actions::select, hand).down && !button.down);
        }
        use_frame(*run.runtime, frame, random);
        before = frame;
        // The head sinks to half a metre at the last step.
        if (frame.head.is_valid() && frame.head.position.z < 0.501F) break;
    }
    EXPECT_EQ(before.state, SessionState::focused);
    EXPECT_FALSE(before.input(actions::select).down);
    run.finish();
}

class RandomEvents : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomEvents, CauseNoHangStuckButtonOrBrokenRule) {
    const ScratchFolder folder;
    const std::string headset = folder.write("headset.json", fast_headset);
    ReusedDevice device;
    for (unsigned seed = GetParam(); seed < GetParam() + 250 && !HasFailure(); ++seed) {
        run_sequence(seed, headset, device);
    }
}

INSTANTIATE_TEST_SUITE_P(AThousandSequences, RandomEvents, ::testing::Range(0U, 1000U, 250U));

}  // namespace
}  // namespace vergence::test
