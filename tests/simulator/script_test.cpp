#include <vergence/simulator/script.hpp>

#include <vergence/math/heading.hpp>

#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence {
namespace {

TEST(Script, TheSampleHasEveryKindOfStep) {
    const Script script = load_script(test::source_file("tests/simulator/samples/tour.json"));
    ASSERT_EQ(script.size(), 9);
    EXPECT_EQ(script[0].head->position, Point<Stage>(1.5F, 0, 1.6F));
    EXPECT_NEAR(to_heading(script[2].head->rotation).yaw.degrees(), 40, 1e-4);
    EXPECT_EQ(script[1].input[0], (InputChange{"/user/hand/right/input/a/click", {1, 0}}));
    EXPECT_EQ(script[1].input[1], (InputChange{"/user/hand/right/input/thumbstick", {1, -0.5F}}));
    EXPECT_EQ(script[3].eye_distance, 0.07F);
    EXPECT_EQ(script[4].events, (std::vector{ScriptEvent::left_lost, ScriptEvent::recenter}));
    EXPECT_EQ(script[8].at, seconds(0.3));
}

TEST(Script, ABadStepIsRefusedWithItsNumberAndTheReason) {
    const std::pair<std::string, const char*> cases[] = {
        {R"({"head": [0, 0, 1]})", "step 2: \"at\" is missing"},
        {R"({"at": 0.5})", "step 2: it is at 0.5 s, which is before 1 s"},
        {R"({"at": "2"})", "step 2 \"at\": expected a number"},
        {R"({"at": 2, "head": [0, 0, 1, 0]})", "step 2 \"head\": expected [x, y, z] or"},
        {R"({"at": 2, "haed": [0, 0, 1]})", "step 2 \"haed\": unknown key"},
        {R"({"at": 2, "event": "explode"})", "unknown event 'explode'; the events are headset_off"},
        {R"({"at": 2, "input": {"trigger": 1}})", "step 2: 'trigger' is not a button or axis"},
        {R"({"at": 2, "input": {"/user/hand/left/input/a/click": 1}})", "has no '/user/hand/left"},
        {R"({"at": 2, "input": {"/user/hand/left/input/thumbstik": [0, 1]}})", "has no '/user"},
        {R"({"at": 2, "input": {"/user/hand/left/input/thumbstick": 1}})", "a list of 2 numbers"},
        {R"({"at": 2, "input": {"/user/hand/left/input/trigger": -1}})", "takes 0 to 1, not -1"},
        {R"({"at": 2, "trackers": {"tail": [0, 0, 1]}})", "unknown tracker 'tail'"},
        {R"({"at": 2, "profile": "touch"})", "unknown profile 'touch'"},
        {R"({"at": 2, "ipd_mm": 0.064})", "0.064 is not between 10 and 200"}};
    for (const auto& bad : cases) {
        EXPECT_TRUE(test::fails_with(ErrorCode::invalid_file, bad.second, [&] {
            parse_script(R"({"steps": [{"at": 1}, )" + bad.first + "]}", "a");
        }));
    }
}

}  // namespace
}  // namespace vergence
