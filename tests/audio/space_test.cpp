#include <gtest/gtest.h>

#include "hearing.hpp"

namespace vergence::test {
namespace {

TEST(SoundInSpace, LevelAndDelayFollowTheHeadAsItTurns) {
    Listener user;
    user.audio.play(noise(), {.position = Point<Parent>{0, 2, 1.6F}, .loop = true});
    for (const int yaw : {0, 30, 60, 90, 150, -45, -90}) {
        SCOPED_TRACE(yaw);
        user.vr.move_head({0, 0, 1.6F}, {.yaw = degrees(yaw)});
        const Heard heard = user.hear();
        // Turning left puts the source on the right.
        EXPECT_NEAR(heard.time_difference_ms(), expected_time_difference_ms(degrees(yaw)), 0.12);
        if (yaw == 0) {
            EXPECT_NEAR(heard.level_difference_db(), 0, 0.5);
        } else {
            EXPECT_GT(heard.level_difference_db() * (yaw > 0 ? 1 : -1), 4);
        }
    }
}

TEST(SoundInSpace, FrontBackAndAboveSoundDifferentAndFollowTheHead) {
    const auto spectrum = [](const Point<Parent>& place, const Heading& facing) {
        Listener user;
        user.vr.move_head({0, 0, 1.6F}, facing);
        const std::array bands{1000.0, 4000.0, 6000.0, 8000.0, 12000.0};
        for (const double hertz : bands) {
            user.audio.play(tone(hertz), {.position = place, .volume = 0.3F});
        }
        const Heard heard = user.hear();
        std::vector<double> decibels;
        decibels.reserve(bands.size());
        for (const double hertz : bands)
            decibels.push_back(20 * std::log10(heard.amplitude_at(hertz)));
        return decibels;
    };
    const auto apart = [](const std::vector<double>& a, const std::vector<double>& b) {
        double most = 0;
        for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, std::abs(a[i] - b[i]));
        return most;
    };
    const auto front = spectrum({0, 1, 1.6F}, {});
    const auto back = spectrum({0, -1, 1.6F}, {});
    const auto above = spectrum({0, 0, 2.6F}, {});
    EXPECT_GT(apart(front, back), 3);
    EXPECT_GT(apart(front, above), 3);
    EXPECT_GT(apart(back, above), 3);
    EXPECT_GT(front[1], back[1]) << "the outer ear shades what is behind, at 4 kHz";
    EXPECT_LT(apart(front, spectrum({0, -1, 1.6F}, {.yaw = 180_deg})), 0.5);
    EXPECT_LT(apart(front, spectrum({0, 0, 2.6F}, {.pitch = 90_deg})), 0.5);
}

TEST(SoundInSpace, WithoutHrtfThereIsPanningButNoDelay) {
    Listener user({}, {.hrtf = false});
    user.audio.play(noise(), {.position = Point<Parent>{0.3F, 2, 1.6F}, .loop = true});
    const Heard heard = user.hear();
    EXPECT_EQ(heard.time_difference_ms(), 0);
    EXPECT_GT(heard.level_difference_db(), 1);
}

TEST(SoundInSpace, TheLevelHalvesWithEachDoublingOfTheDistanceThatTheUserSees) {
    const auto level = [](float world_scale, float away, float full_volume_distance = 1) {
        Listener user({.world_scale = world_scale});
        user.audio.play(tone(500), {.position = Point<Parent>{0, away, 1.6F * world_scale},
                                    .full_volume_distance = full_volume_distance});
        return user.hear().rms(0);
    };
    const double near = level(1, 1);
    EXPECT_GT(near, 0.02);
    EXPECT_NEAR(level(1, 0.5F) / near, 1, 0.01);
    EXPECT_NEAR(level(1, 4) / near, 0.25, 0.01);
    EXPECT_NEAR(level(1, 6, 3) / near, 0.5, 0.01);
    EXPECT_NEAR(level(10, 20) / near, 0.5, 0.01);
    EXPECT_NEAR(level(0.1F, 0.4F) / near, 0.25, 0.01);
}

TEST(SoundInSpace, AVoiceFollowsItsNodeAndTheRigCarriesTheEars) {
    Listener user;
    const Node radio = user.vr.scene.add_node({.position = {2, 0, 0}});
    user.audio.play(noise(), {.node = radio, .position = Point<Parent>{0, 0, 1.6F}, .loop = true});
    EXPECT_GT(user.hear().time_difference_ms(), 0.5);
    user.vr.scene.set_position(radio, {-2, 0, 0});
    EXPECT_LT(user.hear().time_difference_ms(), -0.5);
    user.vr.rig.place({-4, 0, 0});
    EXPECT_GT(user.hear().time_difference_ms(), 0.5);
}

TEST(SoundInSpace, AnAmbientSoundGoesStraightToTheEars) {
    Listener user;
    std::vector<float> samples;
    for (int i = 0; i < 480; ++i) samples.insert(samples.end(), {0.25F, -0.125F});
    user.audio.play(Sound(samples, 2), {.loop = true});
    user.vr.move_head({5, 5, 1}, {.yaw = 70_deg});
    const Heard heard = user.hear(1);
    EXPECT_NEAR(heard.samples[0], 0.25, 1e-4);
    EXPECT_NEAR(heard.samples[1], -0.125, 1e-4);
}

TEST(SoundInSpace, AStereoSoundWithAPlaceIsHeardFromThere) {
    Listener user;
    const Sound mono = noise();
    std::vector<float> left_only;
    for (const float sample : mono.samples()) left_only.insert(left_only.end(), {sample, 0});
    user.audio.play(Sound(left_only, 2), {.position = Point<Parent>{2, 0, 1.6F}});
    EXPECT_GT(user.hear().level_difference_db(), 4);
}

}  // namespace
}  // namespace vergence::test
