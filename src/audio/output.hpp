// Keeps a mix playing on the right device.
#pragma once

#include <condition_variable>
#include <thread>

#include <vergence/core/log.hpp>

#include "audio/mixer.hpp"
#include "audio/sound_system.hpp"

namespace vergence {

/// Has a thread of its own, since opening a device can take longer than many frames.
class Output {
public:
    /// `id` is as for `prefer`.
    Output(Mixer& mixer, Log log, std::string id);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    /// The system's id of the device to use whenever it is there. Empty for the default.
    void prefer(const std::string& id);
    std::optional<std::string> name() const;
    bool is_open() const;

private:
    void run();
    void choose(const std::string& id);
    bool start_system();
    void stop_system();
    bool open(const std::string& name);
    void close();

    Mixer& mixer_;
    Log log_;

    mutable std::mutex mutex_;
    std::condition_variable woken_;
    bool is_ending_ = false;
    std::string preferred_id_;
    std::optional<std::string> name_;

    // Only the thread uses these.
    std::optional<SoundSystem> system_;
    std::string driver_;  ///< The one that has worked.
    std::uint32_t device_ = 0;
    std::string open_name_;  ///< Empty for the default.
    bool has_reported_silence_ = false;

    std::thread thread_;
};

}  // namespace vergence
