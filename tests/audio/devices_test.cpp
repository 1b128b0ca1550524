#include <gtest/gtest.h>

#include <vergence/audio/outputs.hpp>
#include <vergence/core/platform.hpp>

#include "sound_server.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

/// A tone on the left, and on the right the time since the start, at 0.01 a second.
Sound clocked_tone() {
    std::vector<float> samples(2 * 60 * 8000);
    for (std::size_t i = 0; i < samples.size(); i += 2) {
        const double time = static_cast<double>(i) / 2 / 8000;
        samples[i] = static_cast<float>(0.25 * std::sin(2 * pi<double> * 440 * time));
        samples[i + 1] = static_cast<float>(time / 100);
    }
    return Sound(std::move(samples), 2, 8000);
}

class SoundDevices : public ::testing::Test {
protected:
    void start_with_two_sinks() {
        server.start();
        server.add_sink("speakers");
        server.add_sink("headset");
        server.set_default("speakers");
    }

    Listener& start_program() {
        return user.emplace(RigSettings{}, AudioOptions{.output = AudioOutput::device});
    }

    /// Runs frames in about real time.
    bool wait_until(const std::function<bool()>& condition, Duration limit = seconds(15)) {
        const Duration end = platform::steady_time() + limit;
        while (platform::steady_time() < end) {
            user->vr.step();
            if (condition()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(11));
        }
        return false;
    }

    /// Whether the tone comes from there, and from later in the sound than when it was last heard.
    ::testing::AssertionResult goes_on_at(const std::string& sink) {
        const Microphone microphone(sink);
        double first = 0;
        // A restart shows only at first, since it would catch up with the old time soon enough.
        const bool is_heard = wait_until([&] {
            const Heard heard = microphone.latest();
            if (heard.frames() < 4800 || heard.amplitude_at(440) < 0.22) return false;
            first = 100 * heard.samples[4801];
            return first > 0;
        });
        if (!is_heard) return ::testing::AssertionFailure() << "nothing is heard at " << sink;
        if (first <= heard_until) {
            return ::testing::AssertionFailure()
                   << "went from " << heard_until << " s to " << first;
        }
        wait_until([&] {
            heard_until = 100 * microphone.latest().samples.back();
            return heard_until > 1;
        });
        return ::testing::AssertionSuccess();
    }

    /// Makes a silent sink the default, and gives how long it then stays silent.
    Duration time_to_move_to(const std::string& sink) {
        const Microphone microphone(sink);
        EXPECT_TRUE(wait_until([&] { return microphone.latest().frames() >= 4800; }));
        EXPECT_FALSE(microphone.first_sound());
        server.set_default(sink);
        const Duration changed = platform::steady_time();
        EXPECT_TRUE(wait_until([&] { return microphone.first_sound().has_value(); }));
        return microphone.first_sound().value_or(platform::steady_time()) - changed;
    }

    /// The simulator has no sound device of its own to name.
    void let_runtime_name(const std::string& id) {
        const_cast<RuntimeInfo&>(user->vr.app.runtime().info()).audio_output = id;
    }

    SoundServer server;
    std::optional<Listener> user;
    double heard_until = 0;
};

TEST_F(SoundDevices, AToneFollowsTheDefaultAndSurvivesItsRemovalAndARestartOfTheServer) {
    start_with_two_sinks();
    const Voice voice = start_program().audio.play(clocked_tone());
    ASSERT_TRUE(goes_on_at("speakers"));
    // A busy machine can delay any one move, but cannot hasten one.
    constexpr Duration limit = seconds(0.25);
    Duration taken = time_to_move_to("headset");
    for (int tries = 1; tries < 5 && taken >= limit; ++tries) {
        server.set_default("speakers");
        server.remove_sink("headset");
        ASSERT_TRUE(goes_on_at("speakers"));
        server.add_sink("headset");
        taken = time_to_move_to("headset");
    }
    EXPECT_LT(taken.milliseconds(), limit.milliseconds());
    EXPECT_TRUE(goes_on_at("headset"));

    server.remove_sink("headset");
    EXPECT_TRUE(goes_on_at("speakers"));

    server.stop();
    EXPECT_TRUE(wait_until([&] { return !user->audio.output(); }));
    server.start();
    server.add_sink("speakers");
    EXPECT_TRUE(goes_on_at("speakers"));
    EXPECT_TRUE(user->audio.is_playing(voice));
}

TEST_F(SoundDevices, TheRuntimesDeviceIsUsedWheneverItIsThereAndOtherwiseTheDefault) {
    server.start();
    server.add_sink("speakers");
    server.set_default("speakers");
    start_program().audio.play(clocked_tone());
    let_runtime_name("headset");
    EXPECT_TRUE(goes_on_at("speakers"));
    for (int round = 0; round < 2; ++round) {
        server.add_sink("headset");
        EXPECT_TRUE(goes_on_at("headset"));
        EXPECT_EQ(user->audio.output(), "headset-output");
        server.remove_sink("headset");
        EXPECT_TRUE(goes_on_at("speakers"));
        EXPECT_EQ(user->audio.output(), "default");
    }
    server.add_sink("headset");
    EXPECT_TRUE(goes_on_at("headset"));
    let_runtime_name("");
    EXPECT_TRUE(goes_on_at("speakers"));
}

TEST_F(SoundDevices, AProgramThatStartsInSilencePicksADeviceUpWheneverThereIsOne) {
    start_program().audio.play(clocked_tone());
    user->vr.step(seconds(20));
    EXPECT_FALSE(user->audio.output());
    heard_until = 19.9;
    server.start();
    wait_until([] { return false; }, seconds(0.6));
    EXPECT_FALSE(user->audio.output()) << "the server has no sink yet";
    EXPECT_TRUE(fails_with(ErrorCode::unsupported, "no sound output", audio_outputs));
    server.add_sink("speakers");
    EXPECT_TRUE(goes_on_at("speakers"));
    EXPECT_EQ(audio_outputs(), std::vector<std::string>{"speakers-output"});

    // Removing the last sink instead would race with SDL's own fault: see docs/audio.md.
    server.stop();
    EXPECT_TRUE(wait_until([&] { return !user->audio.output(); }));
    server.start();
    server.add_sink("speakers");
    EXPECT_TRUE(goes_on_at("speakers"));
}

TEST_F(SoundDevices, TheRecordedOutputHasTheLevelAndDelayOfWhereTheHeadFaces) {
    start_with_two_sinks();
    const Microphone microphone("speakers");
    start_program().audio.play(noise(), {.position = Point<Parent>{0, 1, 1.6F}, .loop = true});
    for (const int yaw : {90, 0, -45}) {
        user->vr.move_head({0, 0, 1.6F}, {.yaw = degrees(yaw)});
        const double delay = expected_time_difference_ms(degrees(yaw));
        EXPECT_TRUE(wait_until([&] {
            const Heard heard = microphone.latest();
            if (heard.frames() < 4800 || heard.rms(0) < 0.001) return false;
            const double level = heard.level_difference_db();
            return std::abs(heard.time_difference_ms() - delay) < 0.12 &&
                   (yaw == 0 ? std::abs(level) < 0.5 : level * (yaw > 0 ? 1 : -1) > 4);
        })) << yaw;
    }
}

}  // namespace
}  // namespace vergence::test
