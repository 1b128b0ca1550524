// A real PulseAudio server of the test's own, on a socket in a scratch folder.
#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "hearing.hpp"
#include "support/folders.hpp"

namespace vergence::test {

/// From its making, this process can reach no other sound system.
class SoundServer {
public:
    SoundServer();
    SoundServer(const SoundServer&) = delete;
    SoundServer& operator=(const SoundServer&) = delete;
    ~SoundServer() { stop(); }

    void start();
    void stop();
    /// A null sink, whose name for people is `id` and "-output". The first becomes the default.
    void add_sink(const std::string& id);
    void remove_sink(const std::string& id);
    void set_default(const std::string& id);

private:
    ScratchFolder folder_;
    int process_ = 0;
    std::map<std::string, std::string> modules_;
};

/// Records what a sink plays, until either goes.
class Microphone {
public:
    explicit Microphone(const std::string& sink);

    /// The last 100 ms, or as much of that as there is.
    Heard latest() const;
    /// On `platform::steady_time`, when the first sample that is not silent came.
    std::optional<Duration> first_sound() const;

private:
    mutable std::mutex mutex_;
    std::vector<float> samples_;
    std::optional<Duration> first_sound_;
    std::jthread thread_;
};

}  // namespace vergence::test
