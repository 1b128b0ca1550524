#include <vergence/window/audio_devices.hpp>

#include <SDL.h>

#include "core/fail.hpp"

namespace vergence {

std::vector<std::string> audio_outputs() {
    constexpr const char* advice = "connect an output, and start a sound server such as PipeWire";
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        fail(ErrorCode::unsupported, "no sound system answers ({}); {}", SDL_GetError(), advice);
    }
    std::vector<std::string> names;
    for (int i = 0, count = SDL_GetNumAudioDevices(0); i < count; ++i) {
        if (const char* name = SDL_GetAudioDeviceName(i, 0)) names.emplace_back(name);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (names.empty()) fail(ErrorCode::unsupported, "there is no sound output; {}", advice);
    return names;
}

}  // namespace vergence
