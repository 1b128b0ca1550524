#ifndef _WIN32

#include <vergence/core/platform.hpp>

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "core/elevation.hpp"
#include "core/fail.hpp"
#include "core/huge_pages.hpp"
#include "core/paths.hpp"

namespace vergence::platform {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

void note_interrupt(int signal) {
    interrupted = true;
    if (signal == SIGINT) std::signal(SIGINT, SIG_DFL);
}

bool input_is_at_its_end() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    int waiting = 0;
    return isatty(STDIN_FILENO) == 0 && poll(&input, 1, 0) == 1 &&
           (ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting == 0);
}

std::vector<char*> c_strings(const std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& added) {
    std::vector<std::string> all = added;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::string_view name = text.substr(0, text.find('=') + 1);
        const auto replaces = [&](const std::string& other) { return other.starts_with(name); };
        if (std::ranges::none_of(added, replaces)) all.emplace_back(text);
    }
    return all;
}

// While one exists, the signals that concern the child wait to be taken by `wait`.
class ChildProcess {
public:
    ChildProcess() {
        sigemptyset(&taken_);
        for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) sigaddset(&taken_, signal);
        pthread_sigmask(SIG_BLOCK, &taken_, &old_mask_);
    }
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() {
        if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
        for (const int end : silent_input_) {
            if (end >= 0) close(end);
        }
        pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
    }

    // Returns an error number.
    int start(const std::vector<std::string>& words, const std::vector<std::string>& variables) {
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        // Programs that run "until a key is pressed" take the end of the input for a key.
        if (input_is_at_its_end() && pipe2(silent_input_, O_CLOEXEC) == 0) {
            posix_spawn_file_actions_adddup2(&files, silent_input_[0], STDIN_FILENO);
        }
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
        posix_spawnattr_setsigmask(&attributes, &old_mask_);
        const int error = posix_spawnp(&id_, words.at(0).c_str(), &files, &attributes,
                                       c_strings(words).data(), c_strings(variables).data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
        if (error != 0) id_ = 0;
        return error;
    }

    // Nothing if it is still running after a short while.
    std::optional<int> wait() {
        const timespec patience{0, 250'000'000};
        siginfo_t sender;
        const int signal = sigtimedwait(&taken_, &sender, &patience);
        // What the terminal sent has reached the child already.
        if (signal > 0 && signal != SIGCHLD && sender.si_code == SI_USER) kill(id_, signal);
        int status = 0;
        if (waitpid(id_, &status, WNOHANG) == 0) return std::nullopt;
        id_ = 0;
        return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }

private:
    sigset_t taken_{};
    sigset_t old_mask_{};
    int silent_input_[2]{-1, -1};
    pid_t id_ = 0;
};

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

std::vector<std::string> utf8_arguments(int count, char** arguments) {
    return {arguments + std::min(count, 1), arguments + count};
}

std::string program_path() {
    return to_utf8(std::filesystem::read_symlink("/proc/self/exe"));
}

std::optional<int> run_program(const std::vector<std::string>& words,
                               const std::vector<std::string>& variables,
                               const std::function<bool()>& should_stop) {
    ChildProcess child;
    if (const int error = child.start(words, environment_with(variables)); error != 0) {
        fail(ErrorCode::unreadable_file, "cannot run '{}': {}", words[0],
             std::generic_category().message(error));
    }
    std::optional<int> status = child.wait();
    while (!status && !should_stop()) status = child.wait();
    return status;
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

bool is_openxr_runtime_fixed() {
    return false;
}

void prefer_huge_pages(void* memory, std::size_t bytes) {
    madvise(memory, bytes, MADV_HUGEPAGE);
}

}  // namespace vergence::platform

#endif
