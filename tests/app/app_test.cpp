#include <vergence/core/files.hpp>
#include <vergence/testing/session.hpp>

#include "support/allocations.hpp"
#include "support/command.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"
#include "support/places.hpp"

namespace vergence {
namespace {

using test::fails_with;

AppOptions headless(AppOptions options = {}) {
    options.runtime = RuntimeChoice::simulator;
    options.mirror.reset();
    options.render_scale = options.render_scale.value_or(0.05);
    return options;
}

Pixel middle_of_left_eye(const Image& image) {
    return image.at(image.width / 4, image.height / 2);
}

TEST(App, SwitchesScenesAndSettingsWhileRunning) {
    const test::ScratchFolder folder;
    App app(headless({.headset = "vive", .frames = 6, .screenshot = folder.file("last.png")}));
    Scene red, green;
    test::add_box(red, {-1, 1, 0}, {1, 2, 3}, Color{1, 0, 0});
    test::add_box(green, {9, 1, 0}, {11, 2, 3}, Color{0, 1, 0});
    Rig in_red(red), in_green(green);
    in_green.move({10, 0, 0});
    int count = 0;
    while (const Frame* frame = app.next_frame()) {
        Rig& rig = count % 2 == 0 ? in_red : in_green;
        if (count == 2) app.set_render_settings({.stereo = StereoMode::multiview, .msaa = 1});
        if (count == 3) app.set_render_scale(0.1);
        if (count == 4) app.set_render_settings({.stereo = StereoMode::two_pass});
        rig.update(*frame);
        app.render(rig.scene(), rig);
        ++count;
    }
    EXPECT_EQ(count, 6);
    const Image last = load_image(folder.file("last.png"));
    EXPECT_EQ(last.height, std::lround(app.runtime().recommended_view_size().height * 0.1));
    EXPECT_EQ(middle_of_left_eye(last), (Pixel{0, 255, 0, 255}));
}

TEST(App, OutlivesItsRuntimeAndKeepsTheLastPicture) {
    const test::ScratchFolder folder;
    const Script steps{{.at = seconds(0.05), .events = {ScriptEvent::runtime_lost}},
                       {.at = seconds(0.1), .events = {ScriptEvent::runtime_back}},
                       {.at = seconds(0.2), .events = {ScriptEvent::runtime_lost}},
                       {.at = seconds(0.3)}};
    testing::Session vr(
        {.app = {.steps = steps, .render_scale = 0.05, .screenshot = folder.file("last.png")}});
    vr.each_frame([&](const Frame& frame) {
        if (frame.has(EventType::runtime_lost) && frame.time < seconds(0.1)) {
            test::add_box(vr.scene, {-1, 1, 0}, {1, 2, 3}, Color{0, 0, 1});
        }
    });
    vr.play();
    EXPECT_EQ(middle_of_left_eye(load_image(folder.file("last.png"))), (Pixel{0, 0, 255, 255}));
}

TEST(App, FollowsAChangedMask) {
    testing::Session vr({.app = {.render_scale = 0.05, .background = Color{1, 1, 1}}});
    for (const float share : {0.0F, 0.3F, 0.0F}) {
        vr.simulator().apply({.hidden_share = share});
        vr.step();
        const Image picture = vr.picture();
        const Image white = Image::filled(picture.width, picture.height, {255, 255, 255, 255});
        EXPECT_NEAR(differing_share(picture, white, 0.5), share, 0.02);
    }
}

TEST(App, ASteadyFrameAllocatesNothingOutsideTheRuntimeAndRenderer) {
    const Script steps{{.head = Pose<Head, Stage>{}},
                       {.at = seconds(9), .head = Pose<Head, Stage>{{1, 1, 1}}}};
    testing::Session vr({.app = {.steps = steps}});
    Simulator alone({.script = steps});
    const auto step_alone = [&] {
        for (int frame = 0; frame < 100; ++frame) alone.wait_frame();
    };
    vr.step(100);
    step_alone();
    EXPECT_EQ(test::allocations_in([&] { vr.step(100); }), test::allocations_in(step_alone));
}

TEST(App, TheVariableOverridesTheCode) {
    test::set_variable(options_variable, "--headset 'index' --frames 3 --head -1,2,1.5,90");
    App app(headless({.headset = "vive", .draw = false}));
    EXPECT_NE(app.runtime().info().headset.find("Index"), std::string::npos);
    EXPECT_EQ(app.options().frames, 3U);
    EXPECT_TRUE(test::is_at(app.next_frame()->head.position, {-1, 2, 1.5F}));

    test::set_variable(options_variable, "--msaa 3");
    EXPECT_TRUE(fails_with(ErrorCode::bad_usage, "in VERGENCE_OPTIONS: --msaa", [] { App{}; }));
    test::set_variable(options_variable, "");
}

TEST(App, NamesCallsOutOfOrder) {
    App app(headless({.draw = false}));
    Scene scene, other;
    Rig rig(scene);
    const auto render = [&] { app.render(scene, rig); };
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "next_frame", render));
    const Frame* frame = app.next_frame();
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "rig.update", render));
    rig.update(*frame);
    EXPECT_TRUE(
        fails_with(ErrorCode::bad_argument, "another scene", [&] { app.render(other, rig); }));
    render();
    EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "once", render));
    app.quit();
    EXPECT_EQ(app.next_frame(), nullptr);
    EXPECT_EQ(app.next_frame(), nullptr);
}

TEST(App, LeavingTheLoopWritesResultsButAnExceptionDoesNot) {
    const test::ScratchFolder folder;
    const std::string stats = folder.write("stats.json", "earlier");
    const auto run = [&](bool throws) {
        testing::Session vr({.app = {.stats = stats}});
        vr.step(3);
        if (throws) throw std::runtime_error("failed");
    };
    EXPECT_THROW(run(true), std::runtime_error);
    EXPECT_EQ(read_file(stats, 1000), "earlier");
    run(false);
    EXPECT_NE(read_file(stats, 1000).find(R"("frames": 3,)"), std::string::npos);
}

}  // namespace
}  // namespace vergence
