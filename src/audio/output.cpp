#include "audio/output.hpp"

#include <algorithm>
#include <utility>

#include <SDL.h>
#include <fmt/core.h>

#include <vergence/audio/audio.hpp>
#include <vergence/core/error.hpp>

#include "audio/operating_system.hpp"

namespace vergence {
namespace {

// Noticing that a device has gone costs nothing. Looking for one means talking to the system.
constexpr std::chrono::milliseconds check_interval{25};
constexpr std::chrono::milliseconds search_interval{500};
constexpr Uint16 buffer_frames = 512;

}  // namespace

Output::Output(Mixer& mixer, Log log, std::string id)
    : mixer_(mixer), log_(std::move(log)), preferred_id_(std::move(id)) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    thread_ = std::thread([this] { run(); });
}

Output::~Output() {
    {
        const std::lock_guard lock(mutex_);
        is_ending_ = true;
    }
    woken_.notify_one();
    thread_.join();
}

void Output::prefer(const std::string& id) {
    const std::lock_guard lock(mutex_);
    preferred_id_ = id;
}

std::optional<std::string> Output::name() const {
    const std::lock_guard lock(mutex_);
    return name_;
}

bool Output::is_open() const {
    const std::lock_guard lock(mutex_);
    return name_.has_value();
}

// A stream on the default device is moved by the system when the default changes.
void Output::run() {
    std::string id;
    std::chrono::steady_clock::time_point next_search;
    std::unique_lock lock(mutex_);
    while (!is_ending_) {
        const bool is_new_id = std::exchange(id, preferred_id_) != preferred_id_;
        lock.unlock();
        const bool is_lost = device_ != 0 && SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED;
        // If the server went too, SDL's list of devices is dead.
        if (is_lost) stop_system();
        const bool wants_other = device_ == 0 || (!id.empty() && open_name_.empty());
        const auto now = std::chrono::steady_clock::now();
        if (is_lost || is_new_id || (wants_other && now >= next_search)) {
            choose(id);
            next_search = now + search_interval;
        }
        lock.lock();
        woken_.wait_for(lock, check_interval, [&] { return is_ending_; });
    }
    lock.unlock();
    stop_system();
}

void Output::choose(const std::string& id) {
    if (start_system()) {
        const std::string named = id.empty() ? "" : audio_device_name(id).value_or(id);
        if (std::ranges::count(system_->outputs(), named) > 0 && open(named)) return;
        if (open("")) return;
    }
    stop_system();
    if (!std::exchange(has_reported_silence_, true)) {
        log_.info("there is no sound output, so nothing is heard until one appears");
    }
}

bool Output::start_system() {
    try {
        if (!system_) system_.emplace();
    } catch (const Error&) {
        return false;
    }
    // While a sound server restarts, the next best system would take the hardware from under it.
    return driver_.empty() || driver_ == system_->driver();
}

void Output::stop_system() {
    close();
    system_.reset();
}

bool Output::open(const std::string& name) {
    if (device_ != 0 && name == open_name_) return true;
    const auto fill = [](void* mixer, Uint8* bytes, int size) {
        static_cast<Mixer*>(mixer)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    const SDL_AudioSpec format{.freq = mix_sample_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = buffer_frames,
                               .callback = fill,
                               .userdata = &mixer_};
    const SDL_AudioDeviceID opened =
        SDL_OpenAudioDevice(name.empty() ? nullptr : name.c_str(), 0, &format, nullptr, 0);
    if (opened == 0) return false;

    close();
    device_ = opened;
    open_name_ = name;
    driver_ = system_->driver();
    {
        const std::lock_guard lock(mutex_);
        name_ = name.empty() ? "default" : name;
    }
    SDL_PauseAudioDevice(device_, 0);
    if (std::exchange(has_reported_silence_, false) || !name.empty()) {
        log_.info(fmt::format("sound goes to {}", name.empty() ? "the default output" : name));
    }
    return true;
}

void Output::close() {
    if (device_ != 0) SDL_CloseAudioDevice(std::exchange(device_, 0));
    const std::lock_guard lock(mutex_);
    name_.reset();
}

}  // namespace vergence
