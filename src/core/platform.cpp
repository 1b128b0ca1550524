#include <vergence/core/platform.hpp>

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>

namespace vergence::platform {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

void note_interrupt(int signal) {
    interrupted = true;
    if (signal == SIGINT) std::signal(SIGINT, SIG_DFL);
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

void set_environment_default(const char* name, const char* value) {
    setenv(name, value, 0);
}

void* library_function(const std::string& name, const char* function) {
    for (const char* ending : {".so.1", ".so"}) {
        if (void* library = dlopen(("lib" + name + ending).c_str(), RTLD_NOW | RTLD_LOCAL)) {
            return dlsym(library, function);
        }
    }
    return nullptr;
}

Duration thread_cpu_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return seconds(static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9);
}

Duration steady_time() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return seconds(std::chrono::duration<double>(now).count());
}

bool has_desktop() {
    return environment_variable("DISPLAY") || environment_variable("WAYLAND_DISPLAY");
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

InterruptCatcher::InterruptCatcher() {
    for (const int signal : {SIGINT, SIGTERM}) {
        struct sigaction current{};
        if (sigaction(signal, nullptr, &current) != 0 || current.sa_handler != SIG_DFL) continue;
        std::signal(signal, note_interrupt);
        installed_ |= 1U << signal;
    }
}

InterruptCatcher::~InterruptCatcher() {
    for (const int signal : {SIGINT, SIGTERM}) {
        if ((installed_ & (1U << signal)) != 0) std::signal(signal, SIG_DFL);
    }
    if (installed_ != 0) interrupted = false;
}

bool InterruptCatcher::caught() const {
    return interrupted;
}

}  // namespace vergence::platform
