#include <vergence/simulator/simulator.hpp>

#include "monado/fixture.hpp"
#include "monado/screen.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

TEST_F(Monado, EachStereoModeGivesTheSimulatorsPicture) {
    const Scene scene = ring_of_boxes();
    binding.keeps_picture = true;
    open();
    user.has_views = true;
    user.views = {RemoteView{-0.9F, 0.6F, 0.7F, -0.8F, {turned_left(10), {-0.03F, 0, 0}}},
                  RemoteView{-0.6F, 0.9F, 0.7F, -0.8F, {turned_left(-10), {0.03F, 0, 0}}}};
    user.head = {turned_left(30), {0.5F, 1.25F, -1}};
    ASSERT_TRUE(send_until([&] {
        return frame.head.position.x == 0.5F && frame.views[0].eye_to_head.rotation.z > 0.05F;
    }));

    const auto view = [](float left, float right, float x, float cant) {
        return View{{{x, 0, 0}, rotation_z(degrees(cant))},
                    {std::tan(left), std::tan(right), std::tan(-0.8F), std::tan(0.7F)}};
    };
    Drawing reference;
    reference.keeps_picture = true;
    Simulator simulator(
        {.headset = {.view_size = runtime->recommended_view_size(),
                     .views = {view(-0.9F, 0.6F, -0.03F, 10), view(-0.6F, 0.9F, 0.03F, -10)},
                     .hidden_areas = runtime->info().masks.hidden},
         .head = {{0.5F, 1, 1.25F}, rotation_z(degrees(30))}},
        {}, &reference);
    ASSERT_TRUE(reference.draw(simulator, simulator.wait_frame(), scene));
    ASSERT_GT(differing_share(reference.picture,
                              Image::filled(reference.picture.width, reference.picture.height,
                                            reference.picture.at(40, 40))),
              0.05);

    for (const StereoMode mode :
         {StereoMode::instanced, StereoMode::multiview, StereoMode::two_pass}) {
        binding.settings.stereo = mode;
        int drawn = 0;
        ASSERT_TRUE(until([&] { return binding.draw(*runtime, frame, scene) && ++drawn == 4; }));
        EXPECT_LE(differing_share(binding.picture, reference.picture), 1e-4)
            << static_cast<int>(mode);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_F(Monado, LayersAreShownTheRightWayRoundWhereTheyAreAskedFor) {
    constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255},
        white{255, 255, 255, 255};
    const auto corners = [](Pixel top_left, Pixel bottom_right) {
        auto image = std::make_shared<Image>(Image::filled(32, 32));
        for (std::uint32_t i = 0; i < 256; ++i) {
            image->at(i % 16, i / 16) = top_left;
            image->at(16 + i % 16, 16 + i / 16) = bottom_right;
        }
        return image;
    };
    const Scene scene;
    open();
    const Point<Stage> head = frame.head.position;
    binding.layers = {{corners(red, green), {head + Direction<Stage>{0, 2, 0.7F}}},
                      {corners(blue, white), {head + Direction<Stage>{0, 2, -0.7F}}, {1, 1}, 2}};
    Image shown;
    ASSERT_TRUE(until([&] {
        return binding.draw(*runtime, frame, scene) && middle_of(shown = compositor_picture(), red);
    }));

    for (const auto& [first, second, is_above] :
         {std::tuple{red, green, true}, {blue, white, false}}) {
        const auto top_left = middle_of(shown, first), bottom_right = middle_of(shown, second);
        ASSERT_TRUE(top_left && bottom_right);
        // Half a metre at two metres is a tangent of a quarter.
        EXPECT_NEAR(bottom_right->x - top_left->x, 0.25 / frame.views[0].tangents.width(), 0.02);
        EXPECT_GT(bottom_right->y, top_left->y + 0.05);
        EXPECT_EQ(top_left->y < 0.5F, is_above);
    }
}

TEST_F(Monado, KilledInTheMiddleOfAFrameItComesBackToTheSameScene) {
    const Scene scene = ring_of_boxes();
    binding.keeps_picture = true;
    open();
    ASSERT_TRUE(until([&] { return binding.draw(*runtime, frame, scene); }));
    const Image before = std::exchange(binding.picture, {});

    ASSERT_TRUE(until([&] { return frame.should_render; }));
    ASSERT_NE(runtime->acquire_targets(TargetLayout::separate, runtime->recommended_view_size()),
              nullptr);
    tell_service("kill");
    runtime->submit({.head = frame.head, .views = frame.views});
    ASSERT_TRUE(until([&] { return frame.has(EventType::runtime_lost); }));
    EXPECT_EQ(binding.device(), nullptr);

    int turns = 0;
    const Duration lost_at = frame.time;
    ASSERT_TRUE(until([&] { return ++turns > 0 && frame.time > lost_at + seconds(0.5); }));
    EXPECT_LE(turns, 0.5 * runtime->info().refresh_rate + 2) << "the loop should idle";
    EXPECT_EQ(frame.state, SessionState::disconnected);

    tell_service("start");
    ASSERT_TRUE(until([&] { return binding.draw(*runtime, frame, scene); }));
    EXPECT_EQ(count(EventType::resumed), 1);
    EXPECT_EQ(binding.picture, before);
}

TEST_F(Monado, WithoutItsServiceItGivesAdviceOrWaits) {
    tell_service("kill");
    EXPECT_TRUE(
        fails_with(ErrorCode::no_runtime, "start its service", [&] { open_openxr({}, binding); }));
    runtime = open_openxr({.log = messages.log(), .wait = true}, binding);
    EXPECT_EQ(runtime->wait_frame().state, SessionState::disconnected);
    tell_service("start");
    EXPECT_TRUE(until([&] { return frame.has(EventType::started); }));
    EXPECT_EQ(count(EventType::runtime_lost), 0);
}

}  // namespace
}  // namespace vergence::test
