#include "hearing.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

TEST(Voices, WithNoDeviceASoundStillEndsOnTime) {
    Listener user;
    EXPECT_FALSE(user.audio.output());
    const Voice voice = user.audio.play(tone(440, seconds(0.5)));
    user.vr.step(seconds(0.45));
    EXPECT_TRUE(user.audio.is_playing(voice));
    user.vr.step(seconds(0.1));
    EXPECT_FALSE(user.audio.is_playing(voice));
    EXPECT_EQ(user.audio.voice_count(), 0);

    const Voice next = user.audio.play(tone(440));
    user.audio.stop(voice);
    user.audio.stop({});
    user.audio.set_paused(voice, true);
    EXPECT_TRUE(user.audio.is_playing(next));
    EXPECT_NEAR(user.hear().amplitude_at(440), 0.25, 0.005);
}

TEST(Voices, VolumePitchAndPauseAreHeard) {
    Listener user;
    const Voice voice = user.audio.play(tone(500, seconds(1)), {.volume = 2});
    EXPECT_NEAR(user.hear().amplitude_at(500), 0.5, 0.01);
    user.audio.set_volume(voice, 0.5F);
    user.audio.set_master_volume(0.5F);
    user.audio.set_pitch(voice, 2);
    EXPECT_NEAR(user.hear().amplitude_at(1000), 0.0625, 0.002);
    user.audio.set_paused(voice, true);
    EXPECT_LT(user.hear(100).rms(0), 1e-5);
    user.audio.set_paused(voice, false);
    EXPECT_NEAR(user.hear().amplitude_at(1000), 0.0625, 0.002);
}

TEST(Voices, StoppingDoesNotClick) {
    Listener user;
    const Voice voice = user.audio.play(Sound(std::vector(480, 0.5F)), {.loop = true});
    float last = user.hear().samples.back();
    user.audio.stop(voice);
    EXPECT_FALSE(user.audio.is_playing(voice));
    for (int frame = 0; frame < 5; ++frame) {
        user.vr.step();
        for (const float sample : user.audio.last_mix()) {
            ASSERT_NEAR(sample, std::exchange(last, sample), 0.02);
        }
    }
    EXPECT_NEAR(last, 0, 1e-5);
}

TEST(Voices, ALoopWhoseNodeIsRemovedPlaysOutWhereItWas) {
    Listener user;
    const Node bee = user.vr.scene.add_node({.position = {-2, 0, 1.6F}});
    const Voice voice = user.audio.play(noise(seconds(0.5)), {.node = bee, .loop = true});
    user.vr.step(seconds(0.6));
    user.vr.scene.remove(bee);
    EXPECT_LT(user.hear().level_difference_db(), -4);
    user.vr.step(seconds(0.4));
    EXPECT_FALSE(user.audio.is_playing(voice));
    EXPECT_TRUE(
        fails_with(ErrorCode::stale_handle, "", [&] { user.audio.play(noise(), {.node = bee}); }));
}

TEST(Voices, OneTooManyTakesThePlaceOfTheOldestThatDoesNotLoop) {
    Listener user;
    const Sound sound = tone(440);
    const Voice music = user.audio.play(sound, {.loop = true});
    const Voice shot = user.audio.play(sound);
    for (std::uint32_t i = 1; i < max_voices; ++i) user.audio.play(sound, {.loop = true});
    EXPECT_EQ(user.audio.voice_count(), max_voices);
    EXPECT_TRUE(user.audio.is_playing(music));
    EXPECT_FALSE(user.audio.is_playing(shot));
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "looping", [&] { user.audio.play(sound); }));
    for (const float sample : user.hear(1).samples) ASSERT_LE(std::abs(sample), 1.001F);
}

TEST(Voices, BadNumbersAreRefused) {
    Listener user;
    const auto refuses = [&](const char* word, const VoiceDescription& description) {
        return fails_with(ErrorCode::bad_argument, word,
                          [&] { user.audio.play(noise(), description); });
    };
    EXPECT_TRUE(refuses("volume", {.volume = -1}));
    EXPECT_TRUE(refuses("pitch", {.pitch = 0}));
    EXPECT_TRUE(refuses("full_volume_distance", {.full_volume_distance = NAN}));
    EXPECT_TRUE(refuses("position", {.position = Point<Parent>{NAN, 0, 0}}));
    EXPECT_EQ(user.audio.voice_count(), 0);
}

}  // namespace
}  // namespace vergence::test
