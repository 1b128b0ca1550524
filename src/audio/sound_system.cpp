#include "audio/sound_system.hpp"

#include <mutex>

#include <SDL.h>

#include <vergence/audio/outputs.hpp>

#include "audio/operating_system.hpp"
#include "core/fail.hpp"

namespace vergence {
namespace {

// SDL counts the users of its subsystems in a global, without a lock.
std::mutex subsystem_mutex;

}  // namespace

SoundSystem::SoundSystem() {
    constexpr const char* advice = "connect an output, and start a sound server such as PipeWire";
    if (!has_server_without_outputs()) {
        const std::lock_guard lock(subsystem_mutex);
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
            fail(ErrorCode::unsupported, "no sound system answers ({}); {}", SDL_GetError(),
                 advice);
        }
        // A count of -1 means that the system cannot list them.
        if (SDL_GetNumAudioDevices(0) != 0) return;
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    fail(ErrorCode::unsupported, "there is no sound output; {}", advice);
}

SoundSystem::~SoundSystem() {
    const std::lock_guard lock(subsystem_mutex);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

std::string SoundSystem::driver() const {
    return SDL_GetCurrentAudioDriver();
}

std::vector<std::string> SoundSystem::outputs() const {
    std::vector<std::string> names;
    for (int i = 0, count = SDL_GetNumAudioDevices(0); i < count; ++i) {
        if (const char* name = SDL_GetAudioDeviceName(i, 0)) names.emplace_back(name);
    }
    return names;
}

std::vector<std::string> audio_outputs() {
    return SoundSystem().outputs();
}

}  // namespace vergence
