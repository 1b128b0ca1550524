// Measuring what two ears get.
#pragma once

#include <cmath>
#include <random>
#include <utility>

#include <vergence/audio/audio.hpp>
#include <vergence/testing/session.hpp>

namespace vergence::test {

inline Sound noise(Duration length = seconds(0.25)) {
    std::mt19937 random(1);
    return make_sound(length, [&](double) { return random() / 1e10 - 0.2147; });
}

inline Sound tone(double hertz, Duration length = seconds(1)) {
    return make_sound(length,
                      [=](double t) { return 0.25 * std::sin(2 * pi<double> * hertz * t); });
}

/// Left and right in turn.
struct Heard {
    std::vector<float> samples;

    int frames() const { return static_cast<int>(samples.size() / 2); }

    double rms(int ear) const {
        double sum = 0;
        for (int i = 0; i < frames(); ++i) sum += samples[2 * i + ear] * samples[2 * i + ear];
        return std::sqrt(sum / frames());
    }

    /// Positive if the right ear gets more.
    double level_difference_db() const { return 20 * std::log10(rms(1) / rms(0)); }

    /// Positive if the right ear gets it first. By the peak of the correlation, below about 1.5
    /// kHz.
    double time_difference_ms() const {
        std::vector<float> low = samples;
        for (int pass = 0; pass < 2; ++pass) {
            for (std::size_t i = 2; i < low.size(); ++i)
                low[i] = std::lerp(low[i - 2], low[i], 0.2F);
        }
        constexpr int reach = 48;
        std::pair<double, int> best{-1, 0};
        for (int lag = -reach; lag <= reach; ++lag) {
            double sum = 0;
            const float* ears = low.data();
            for (int i = reach, end = frames() - reach; i < end; ++i) {
                sum += ears[2 * (i + lag)] * ears[2 * i + 1];
            }
            best = std::max(best, {sum, lag});
        }
        return 1000.0 * best.second / mix_sample_rate;
    }

    /// The amplitude of that frequency in the left ear.
    double amplitude_at(double hertz) const {
        double real = 0, imaginary = 0;
        for (int i = 0; i < frames(); ++i) {
            const double phase = 2 * pi<double> * hertz * i / mix_sample_rate;
            real += samples[2 * i] * std::cos(phase);
            imaginary += samples[2 * i] * std::sin(phase);
        }
        return 2 * std::hypot(real, imaginary) / frames();
    }
};

/// Woodworth's formula for a round head, with the source that far to the right.
inline double expected_time_difference_ms(Angle azimuth) {
    constexpr double head_radius = 0.0875, speed_of_sound = 343;
    const double sideways = std::asin(sin(azimuth));
    return 1000 * head_radius / speed_of_sound * (sideways + std::sin(sideways));
}

/// A simulated user, with the head at (0, 0, 1.6), and no device.
struct Listener {
    testing::Session vr;
    Audio audio;

    explicit Listener(const RigSettings& rig = {}, const AudioOptions& options = {})
        : vr({.app = {.headset = "vive"}, .rig = rig}), audio(vr.app, vr.rig, options) {
        vr.each_frame([this](const Frame& frame) { audio.update(frame); });
        vr.step();
    }

    /// Waits for changes to fade in first. There are 90 frames in a second.
    Heard hear(int frames = 9) {
        vr.step(3);
        Heard heard;
        for (int i = 0; i < frames; ++i) {
            vr.step();
            const std::span<const float> mix = audio.last_mix();
            heard.samples.insert(heard.samples.end(), mix.begin(), mix.end());
        }
        return heard;
    }
};

}  // namespace vergence::test
