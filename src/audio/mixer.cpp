#include "audio/mixer.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <vergence/audio/audio.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

std::vector<float> with_channels(const Sound& sound, std::uint32_t channels) {
    const std::span<const float> from = sound.samples();
    std::vector<float> to(from.size() / sound.channels() * channels);
    for (std::size_t i = 0; i < to.size(); ++i) {
        to[i] = sound.channels() == channels ? from[i]
                : channels == 1              ? (from[2 * i] + from[2 * i + 1]) / 2
                                             : from[i / 2];
    }
    return to;
}

}  // namespace

struct Mixer::Library {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{alcLoopbackOpenDeviceSOFT(nullptr),
                                                                 alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
};

Mixer::Mixer(bool hrtf) : library_(std::make_unique<Library>()) {
    // clang-format off
    const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                 ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
                                 ALC_FREQUENCY, mix_sample_rate,
                                 ALC_HRTF_SOFT, hrtf ? ALC_TRUE : ALC_FALSE,
                                 ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
                                 ALC_MONO_SOURCES, max_voices,
                                 0};
    // clang-format on
    if (library_->device) {
        library_->context.reset(alcCreateContext(library_->device.get(), attributes));
    }
    if (!library_->context) fail(ErrorCode::unsupported, "OpenAL Soft cannot mix into memory");
}

Mixer::~Mixer() {
    const Changes changes(*this);
    for (const auto& entry : buffers_) alDeleteBuffers(2, entry.second.data());
}

bool Mixer::has_hrtf() const {
    ALCint is_on = ALC_FALSE;
    alcGetIntegerv(library_->device.get(), ALC_HRTF_SOFT, 1, &is_on);
    return is_on == ALC_TRUE;
}

void Mixer::mix(std::span<float> samples) {
    const std::lock_guard lock(mixing_);
    alcRenderSamplesSOFT(library_->device.get(), samples.data(),
                         static_cast<ALCsizei>(samples.size() / 2));
}

// The context is this thread's only meanwhile, so a program may use OpenAL for itself too.
Mixer::Changes::Changes(Mixer& mixer) : mixer_(mixer), previous_context_(alcGetThreadContext()) {
    alcSetThreadContext(mixer.library_->context.get());
    alDeferUpdatesSOFT();
}

Mixer::Changes::~Changes() {
    alProcessUpdatesSOFT();
    alcSetThreadContext(static_cast<ALCcontext*>(previous_context_));
}

unsigned Mixer::Changes::buffer_of(const Sound& sound, std::uint32_t channels) {
    ALuint& buffer = mixer_.buffers_[sound.samples_][channels - 1];
    if (buffer != 0) return buffer;
    const std::vector<float> samples = with_channels(sound, channels);
    alGetError();
    alGenBuffers(1, &buffer);
    alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                 samples.data(), static_cast<ALsizei>(samples.size() * sizeof(float)),
                 static_cast<ALsizei>(sound.sample_rate()));
    if (const ALenum error = alGetError(); error != AL_NO_ERROR) {
        alDeleteBuffers(1, &buffer);
        buffer = 0;
        fail(ErrorCode::over_limit, "OpenAL has no room for the sound: {}", alGetString(error));
    }
    return buffer;
}

Mixer::Source Mixer::Changes::add(const Sound& sound, std::optional<float> full_volume_distance) {
    const ALuint buffer = buffer_of(sound, full_volume_distance ? 1 : 2);
    ALuint source = 0;
    alGenSources(1, &source);
    if (source == 0) fail(ErrorCode::over_limit, "OpenAL's configuration allows no more sources");
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
    alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, full_volume_distance ? AL_FALSE : AL_TRUE);
    alSourcef(source, AL_REFERENCE_DISTANCE, full_volume_distance.value_or(1));
    alSourcef(source, AL_MAX_GAIN, 16);
    return source;
}

void Mixer::Changes::remove(Source source) {
    alDeleteSources(1, &source);
}

void Mixer::Changes::set_paused(Source source, bool paused) {
    ALint state = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (paused) {
        alSourcePause(source);
    } else if (state == AL_PAUSED || state == AL_INITIAL) {
        alSourcePlay(source);
    }
}

void Mixer::Changes::set_looping(Source source, bool looping) {
    alSourcei(source, AL_LOOPING, looping ? AL_TRUE : AL_FALSE);
}

void Mixer::Changes::set_volume(Source source, float volume) {
    alSourcef(source, AL_GAIN, volume);
}

void Mixer::Changes::set_pitch(Source source, float pitch) {
    alSourcef(source, AL_PITCH, pitch);
}

// OpenAL's listener looks along -Z, with Y up.
void Mixer::Changes::set_position(Source source, const Point<Head>& position) {
    alSource3f(source, AL_POSITION, position.x, position.z, -position.y);
}

void Mixer::Changes::set_master_volume(float volume) {
    alListenerf(AL_GAIN, volume);
}

bool Mixer::Changes::has_ended(Source source) const {
    ALint state = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

void Mixer::Changes::forget_unused_sounds() {
    std::erase_if(mixer_.buffers_, [](const auto& entry) {
        if (!entry.first.expired()) return false;
        alDeleteBuffers(2, entry.second.data());
        return true;
    });
}

}  // namespace vergence
