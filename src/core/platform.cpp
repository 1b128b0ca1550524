#include <vergence/core/platform.hpp>

#include <chrono>
#include <cstdlib>
#include <ctime>

namespace vergence::platform {

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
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

}  // namespace vergence::platform
