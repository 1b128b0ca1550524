// Sounds in memory and in files.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/math/units.hpp>

namespace vergence {

/// Counted over both channels: 23 minutes of stereo at 48 kHz.
inline constexpr std::size_t max_sound_samples = std::size_t{1} << 27;

/// Never changes, and its copies share their samples.
class Sound {
public:
    /// Samples run from -1 to 1, with left and right in turn if there are two channels. Throws
    /// `bad_argument` for no samples, one that is not finite, more channels, or a rate outside 1 to
    /// 384 kHz.
    explicit Sound(std::vector<float> samples, std::uint32_t channels = 1,
                   std::uint32_t sample_rate = 48'000);

    std::span<const float> samples() const { return *samples_; }
    std::uint32_t channels() const { return channels_; }
    std::uint32_t sample_rate() const { return sample_rate_; }
    Duration length() const;

private:
    friend class Mixer;

    std::shared_ptr<const std::vector<float>> samples_;
    std::uint32_t channels_;
    std::uint32_t sample_rate_;
};

/// Decodes WAV, Ogg or FLAC. `name` is for messages. Throws `invalid_file`, `unsupported` or
/// `over_limit`. May be called from any thread.
Sound decode_sound(std::string_view bytes, std::string_view name);
Sound load_sound(const std::string& path);
/// A mono sound from a function of the time in seconds.
Sound make_sound(Duration length, const std::function<double(double)>& wave);

}  // namespace vergence
