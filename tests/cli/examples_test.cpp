#include "workshop.hpp"

namespace vergence::test {
namespace {

using Examples = Workshop;

TEST_F(Examples, ThePanelsSliderTurnsTheBox) {
    const auto picture_after = [&](const std::string& trigger) {
        write("drag.json", R"({"steps": [{"at": 0, "right": [-0.09, 0.5, 1.553, 0, 0, 0]},
            {"at": 0.02, "input": {"/user/hand/right/input/trigger": )" +
                               trigger + R"(}},
            {"at": 0.05, "event": "right_lost"}, {"at": 0.08}]})");
        EXPECT_TRUE(succeeds(
            "VERGENCE_OPTIONS='--render-scale 0.05 --script drag.json --screenshot p.png' panel"));
        return picture("p.png");
    };
    EXPECT_GT(differing_share(picture_after("0"), picture_after("1"), 0.05), 0.003);
}

TEST_F(Examples, SoundRunsWithNoDevice) {
    EXPECT_TRUE(succeeds("VERGENCE_OPTIONS='--render-scale 0.05 --frames 3' sound"));
}

}  // namespace
}  // namespace vergence::test
