// OpenAL Soft as a function from sources to samples. It opens no device.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>

#include <vergence/audio/sound.hpp>
#include <vergence/math/spatial.hpp>

namespace vergence {

/// `mix` may be called from any thread, and the rest from one.
class Mixer {
public:
    using Source = unsigned;

    /// While one exists, sources can be changed. The changes are heard together, when it goes.
    class Changes {
    public:
        explicit Changes(Mixer& mixer);
        Changes(const Changes&) = delete;
        Changes& operator=(const Changes&) = delete;
        ~Changes();

        /// It starts paused. Without a `full_volume_distance` it is ambient.
        Source add(const Sound& sound, std::optional<float> full_volume_distance);
        void remove(Source source);
        void set_paused(Source source, bool paused);
        void set_looping(Source source, bool looping);
        void set_volume(Source source, float volume);
        void set_pitch(Source source, float pitch);
        void set_position(Source source, const Point<Head>& position);
        void set_master_volume(float volume);
        bool has_ended(Source source) const;
        /// Frees the copies of sounds that nobody holds any more. Each source's must still be held.
        void forget_unused_sounds();

    private:
        unsigned buffer_of(const Sound& sound, std::uint32_t channels);

        Mixer& mixer_;
        void* previous_context_;
    };

    /// Throws `unsupported` if the library is not OpenAL Soft.
    explicit Mixer(bool hrtf);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    bool has_hrtf() const;
    /// Fills it with left and right in turn.
    void mix(std::span<float> samples);

private:
    struct Library;

    std::unique_ptr<Library> library_;
    std::mutex mixing_;
    /// For each sound, its mono and its stereo buffer, or zero.
    std::map<std::weak_ptr<const void>, std::array<unsigned, 2>, std::owner_less<>> buffers_;
};

}  // namespace vergence
