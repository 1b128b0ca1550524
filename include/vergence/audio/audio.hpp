// Sound that comes from the scene, is heard at the head, and follows the headset's output.
#pragma once

#include <vergence/app/app.hpp>
#include <vergence/audio/sound.hpp>

namespace vergence {

/// One playing of a sound. Since voices end by themselves, a stale one is ignored and not an error.
using Voice = Handle<struct VoiceTag>;

inline constexpr std::uint32_t max_voices = 1024;
inline constexpr std::uint32_t mix_sample_rate = 48'000;

/// With neither a node nor a position, a sound is ambient: its channels go straight to the ears.
struct VoiceDescription {
    /// The sound follows it. When the node is removed, the sound plays out there, and loops no
    /// more.
    Node node{};
    std::optional<Point<Parent>> position{};  ///< In the node's space, or else in the world.
    float volume = 1;                         ///< A factor, from 0 up.
    float pitch = 1;                          ///< A factor of speed, above 0.
    bool loop = false;
    /// Beyond this the level halves with each doubling of distance. In the user's real metres, so
    /// that at any world scale a sound is as near as it looks.
    float full_volume_distance = 1;
};

enum class AudioOutput : std::uint8_t {
    automatic,  ///< `none` on a simulator with no window, whose time is not real. Else `device`.
    device,     ///< The one that the runtime names, or else the system's default.
    none,
};

struct AudioOptions {
    AudioOutput output = AudioOutput::automatic;
    bool hrtf = true;  ///< For headphones. Without it, sounds are panned for two speakers.
};

/// Devices may appear, vanish and change at any time, and no sound restarts. While there is none,
/// `update` mixes by the frames' clock, so that sounds still end on time. The application and the
/// rig must outlive it. Use it from one thread. A number out of range throws `bad_argument`.
class Audio {
public:
    Audio(const App& app, const Rig& rig, const AudioOptions& options = {});
    ~Audio();

    /// Call it once for each frame, after the rig and the nodes have moved.
    void update(const Frame& frame);

    /// Starts at once. Beyond `max_voices` it takes the place of the oldest voice that does not
    /// loop, and throws `over_limit` if they all do.
    Voice play(const Sound& sound, const VoiceDescription& description = {});
    void stop(Voice voice);
    /// Until it ends or is stopped. A paused voice counts.
    bool is_playing(Voice voice) const;
    std::size_t voice_count() const;

    void set_paused(Voice voice, bool paused);
    void set_volume(Voice voice, float volume);
    void set_pitch(Voice voice, float pitch);
    void set_master_volume(float volume);

    /// The device's name, or "default". Nothing while there is none.
    std::optional<std::string> output() const;
    /// What the last `update` mixed for want of a device, left and right in turn, for tests to
    /// hear.
    std::span<const float> last_mix() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
