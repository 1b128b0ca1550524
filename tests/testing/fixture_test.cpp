#include <vergence/testing/pictures.hpp>
#include <vergence/testing/session.hpp>

#include "support/command.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"
#include "support/places.hpp"

namespace vergence::testing {
namespace {

TEST(Session, NeedsNoGpuUntilItLooks) {
    SKIP_UNDER_WINE();
    test::set_variable("VK_ICD_FILENAMES", "/nonexistent");
    test::set_variable("VK_DRIVER_FILES", "/nonexistent");
    Session vr;
    EXPECT_TRUE(vr.step(100).should_render);
    EXPECT_TRUE(test::fails_with(ErrorCode::no_gpu, "", [&] { vr.picture(); }));
    test::set_variable("VK_ICD_FILENAMES", "");
    test::set_variable("VK_DRIVER_FILES", "");
}

TEST(Session, StepsByFramesTimeOrCondition) {
    Session vr({.app = {.headset = "vive"}});
    EXPECT_NEAR(vr.step(10).time.seconds(), 0.1, 1e-6);
    EXPECT_NEAR(vr.step(seconds(0.5)).time.seconds(), 0.6, 1e-6);
    EXPECT_TRUE(vr.step_until([&] { return vr.frame().time > seconds(0.995); }));
    EXPECT_NEAR(vr.frame().time.seconds(), 1, 1e-6);
    EXPECT_FALSE(vr.step_until([] { return false; }, seconds(1)));
    vr.raise(ScriptEvent::quit);
    EXPECT_TRUE(test::fails_with(ErrorCode::out_of_order, "no more frames", [&] { vr.step(9); }));
}

TEST(Session, AClickIsOnePressAndOneRelease) {
    Session vr;
    int presses = 0, releases = 0;
    vr.each_frame([&](const Frame& frame) {
        presses += frame.input(actions::primary, Hand::left).pressed;
        releases += frame.input(actions::primary, Hand::left).released;
    });
    vr.click(Hand::left, "x");
    vr.click(Hand::right, "a");
    EXPECT_EQ(presses, 1);
    EXPECT_EQ(releases, 1);
}

TEST(Session, EachEyeIsItsOwnView) {
    Session vr(
        {.app = {.headset = "vive", .background = Color{0, 0, 0}}, .rig = {.eye_distance = 0.4F}});
    test::add_box(vr.scene, {0.18F, 0.1F, 1.58F}, {0.22F, 0.12F, 1.62F}, Color{0, 1, 0});
    const Image left = vr.eye(0), right = vr.eye(1);
    EXPECT_EQ(left.at(left.width / 2, left.height / 2)[1], 0);
    EXPECT_EQ(right.at(right.width / 2, right.height / 2)[1], 255);
}

TEST(Pictures, AMismatchLeavesThePictureAndItsDifference) {
    const test::ScratchFolder folder;
    const std::string stored = folder.file("wall.png");
    const auto compare = [&](const Image& image) {
        return compare_with_stored(image, stored, {.share = 0.015}, folder.path());
    };
    Image picture = Image::filled(10, 10, {90, 90, 90, 255});
    EXPECT_NE(compare(picture).message.find("no picture"), std::string::npos);
    test::set_variable("VERGENCE_UPDATE_PICTURES", "1");
    EXPECT_TRUE(compare(picture));
    test::set_variable("VERGENCE_UPDATE_PICTURES", "");

    picture.at(1, 1)[0] = 120;  // Within the tolerance.
    picture.at(2, 3)[1] = 200;
    EXPECT_TRUE(compare(picture));
    picture.at(4, 5)[2] = 0;
    const PictureMatch match = compare(picture);
    EXPECT_FALSE(match);
    EXPECT_DOUBLE_EQ(match.differing_share, 0.02);
    Image expected = Image::filled(10, 10, {30, 30, 30, 255});
    expected.at(2, 3) = expected.at(4, 5) = {255, 0, 0, 255};
    EXPECT_EQ(load_image(folder.file("wall.difference.png")), expected);
    EXPECT_EQ(load_image(folder.file("wall.actual.png")), picture);
    EXPECT_NE(compare(Image::filled(5, 10)).message.find("is 5x10"), std::string::npos);
}

}  // namespace
}  // namespace vergence::testing
