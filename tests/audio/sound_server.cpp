#include "sound_server.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <utility>

#include <pulse/simple.h>

#include <vergence/core/platform.hpp>

#include "support/command.hpp"

namespace vergence::test {
namespace {

std::string pactl(std::vector<std::string> words) {
    words.insert(words.begin(), "pactl");
    const CommandResult result = run(words);
    if (result.status != 0) throw std::runtime_error("pactl failed: " + result.errors);
    return result.output.substr(0, result.output.find('\n'));
}

}  // namespace

SoundServer::SoundServer() {
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH"}) {
        setenv(name, folder_.path().c_str(), 1);
    }
    for (const char* name : {"DISPLAY", "PULSE_SINK"}) unsetenv(name);
    setenv("PULSE_SERVER", ("unix:" + folder_.file("socket")).c_str(), 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", ("unix:path=" + folder_.file("no-bus")).c_str(), 1);
    setenv("SDL_AUDIODRIVER", "pulseaudio", 1);
}

void SoundServer::start() {
    const std::string socket = folder_.file("socket");
    std::filesystem::remove(socket);
    const std::string protocol = "module-native-protocol-unix auth-anonymous=1 socket=" + socket;
    // setpriv ends the server even if the test crashes.
    // clang-format off
    const char* words[] = {"setpriv", "--pdeathsig", "KILL", "pulseaudio", "-n", "--daemonize=no",
        "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no",
        "--high-priority=no", "--log-level=error", "-L", protocol.c_str(), nullptr};
    // clang-format on
    if (posix_spawnp(&process_, words[0], nullptr, nullptr, const_cast<char**>(words), environ)) {
        throw std::runtime_error("cannot start pulseaudio");
    }
    for (int tries = 0; tries < 2000 && !std::filesystem::exists(socket); ++tries) usleep(10'000);
    usleep(20'000);
}

void SoundServer::stop() {
    if (process_ == 0) return;
    kill(process_, SIGKILL);
    waitpid(std::exchange(process_, 0), nullptr, 0);
}

void SoundServer::add_sink(const std::string& id) {
    modules_[id] = pactl({"load-module", "module-null-sink", "sink_name=" + id,
                          "sink_properties=device.description=" + id + "-output",
                          "format=float32le", "rate=48000", "norewinds=1"});
}

void SoundServer::remove_sink(const std::string& id) {
    pactl({"unload-module", modules_.at(id)});
}

void SoundServer::set_default(const std::string& id) {
    pactl({"set-default-sink", id});
}

Microphone::Microphone(const std::string& sink) {
    using Block = std::array<float, 480>;
    const pa_sample_spec format{PA_SAMPLE_FLOAT32LE, mix_sample_rate, 2};
    const pa_buffer_attr small{.maxlength = UINT32_MAX, .fragsize = sizeof(Block)};
    pa_simple* stream =
        pa_simple_new(nullptr, "test", PA_STREAM_RECORD, (sink + ".monitor").c_str(), "microphone",
                      &format, nullptr, &small, nullptr);
    if (stream == nullptr) throw std::runtime_error("cannot record " + sink);
    thread_ = std::jthread([this, stream](const std::stop_token& stop) {
        Block block;
        while (!stop.stop_requested() &&
               pa_simple_read(stream, &block, sizeof block, nullptr) == 0) {
            const std::lock_guard lock(mutex_);
            samples_.insert(samples_.end(), block.begin(), block.end());
            if (!first_sound_ && block != Block{}) first_sound_ = platform::steady_time();
        }
        pa_simple_free(stream);
    });
}

Heard Microphone::latest() const {
    const std::lock_guard lock(mutex_);
    return {
        {samples_.end() - std::min<std::ptrdiff_t>(std::ssize(samples_), 9600), samples_.end()}};
}

std::optional<Duration> Microphone::first_sound() const {
    const std::lock_guard lock(mutex_);
    return first_sound_;
}

}  // namespace vergence::test
