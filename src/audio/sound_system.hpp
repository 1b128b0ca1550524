#pragma once

#include <string>
#include <vector>

namespace vergence {

/// SDL's audio is running while one exists.
class SoundSystem {
public:
    /// Throws `unsupported`, with the reason, unless there is an output.
    SoundSystem();
    SoundSystem(const SoundSystem&) = delete;
    SoundSystem& operator=(const SoundSystem&) = delete;
    ~SoundSystem();

    /// Such as "pulseaudio" or "alsa".
    std::string driver() const;
    std::vector<std::string> outputs() const;
};

}  // namespace vergence
