#include <vergence/audio/sound.hpp>

#include <algorithm>
#include <cmath>

#include <vergence/audio/audio.hpp>

#include "core/fail.hpp"

namespace vergence {

Sound::Sound(std::vector<float> samples, std::uint32_t channels, std::uint32_t sample_rate)
    : channels_(channels), sample_rate_(sample_rate) {
    if (channels != 1 && channels != 2) {
        fail(ErrorCode::bad_argument, "a sound has one channel or two, not {}", channels);
    }
    if (sample_rate < 1000 || sample_rate > 384'000) {
        fail(ErrorCode::bad_argument, "a sound's rate is from 1000 to 384000 Hz, not {}",
             sample_rate);
    }
    if (samples.empty() || samples.size() % channels != 0 || samples.size() > max_sound_samples) {
        fail(ErrorCode::bad_argument,
             "a sound needs from 1 to {} samples, as many for each channel, and has {}",
             max_sound_samples, samples.size());
    }
    const auto bad = std::ranges::find_if(samples, [](float x) { return !std::isfinite(x); });
    if (bad != samples.end()) {
        fail(ErrorCode::bad_argument, "sample {} of the sound is not finite",
             bad - samples.begin());
    }
    // Floating-point files may overshoot, but a wild value would overflow the whole mix.
    for (float& sample : samples) sample = std::clamp(sample, -8.0F, 8.0F);
    samples_ = std::make_shared<const std::vector<float>>(std::move(samples));
}

Duration Sound::length() const {
    return seconds(static_cast<double>(samples_->size()) / channels_ / sample_rate_);
}

Sound make_sound(Duration length, const std::function<double(double)>& wave) {
    const double count = std::round(length.seconds() * mix_sample_rate);
    if (!(count >= 1 && count <= max_sound_samples)) {
        fail(ErrorCode::bad_argument, "a sound cannot last {} seconds", length.seconds());
    }
    std::vector<float> samples(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = static_cast<float>(wave(static_cast<double>(i) / mix_sample_rate));
    }
    return Sound(std::move(samples), 1, mix_sample_rate);
}

}  // namespace vergence
