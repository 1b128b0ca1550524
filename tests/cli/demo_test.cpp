#include "openvr/environment.hpp"
#include "workshop.hpp"

namespace vergence::test {
namespace {

using Demo = Workshop;

TEST_F(Demo, PicksUpABallAlikeOnAllThreeBackends) {
    const auto grab = [](int squeeze) {
        return fmt::format(R"({{"steps": [{{"at": 0, "head": [0.3, 1.1, 1.2, 90, -20, 0],
            "right": [0, 1.2, 0.93, 0, 0, 0], "event": "left_lost"}},
            {{"at": 0.01, "input": {{"/user/hand/right/input/squeeze": {}}}}},
            {{"at": 0.03, "right": [0, 1.2, 0.93, 0, 0, 0]}},
            {{"at": 0.04, "right": [0, 1.1, 1.15, 0, 0, 0]}}, {{"at": 9}}]}})",
                           squeeze);
    };
    write("grab.json", grab(1));
    write("wave.json", grab(0));
    const std::string quickly =
        "VERGENCE_OPTIONS='--frames 5 --render-scale 0.05 --msaa 1 --shadows off --screenshot ";
    ASSERT_TRUE(succeeds(quickly + "wave.png --script wave.json' demo"));
    ASSERT_TRUE(succeeds(quickly + "a.png --script grab.json' vergence view"));
    EXPECT_GT(differing_share(picture("a.png"), picture("wave.png")), 0.02);
    ASSERT_TRUE(
        succeeds(quickly +
                 "xr.png' vergence simulate --script grab.json -- vergence view --runtime openxr"));
    EXPECT_LT(differing_share(picture("xr.png"), picture("a.png")), 0.002);

    if (!has_openvr_runtime()) GTEST_SKIP() << "this build has no OpenVR";
    // The runtime's own controller would replace the built-in one whenever it had loaded.
    std::string loader = "VERGENCE_TEST_QUIRKS=no_models VERGENCE_SIMULATOR_SCRIPT=grab.json ";
    for (const std::string& entry : openvr_environment(*this)) loader += "'" + entry + "' ";
    ASSERT_TRUE(succeeds(loader + quickly + "vr.png' vergence view --runtime openvr"));
    EXPECT_LT(differing_share(picture("vr.png"), picture("a.png")), 0.002);
}

TEST_F(Demo, AnInterruptEndsTheOpenXrSessionInGoodOrder) {
    ASSERT_TRUE(succeeds(
        "vergence simulate --render-scale 0.05 --report r -- vergence view --runtime "
        "openxr --msaa 1 --shadows off --trace t",
        {.interrupt_when = [&] { return text_so_far("t").find("true") != std::string::npos; }}));
    const Json report = Json::parse(text("r"), "report");
    EXPECT_TRUE(report.at("broken_rules").items(100).empty());
    for (const char* call : {"xrRequestExitSession", "xrEndSession", "xrDestroySession"}) {
        EXPECT_EQ(report.at("calls").at(call).whole_number(0, 9), 1) << call;
    }
}

}  // namespace
}  // namespace vergence::test
