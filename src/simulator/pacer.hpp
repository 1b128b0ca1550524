// Keeps a simulated clock in step with the real one.
#pragma once

#include <chrono>
#include <optional>
#include <thread>

#include <vergence/core/platform.hpp>

namespace vergence {

class Pacer {
public:
    /// Sleeps until `step` after the previous call's moment. If that has passed, whole `step`s are
    /// given up, and their number is returned.
    std::uint32_t wait(Duration step) {
        const Duration now = platform::steady_time();
        due_ = due_ ? *due_ + step : now;
        // On Windows a sleep is rounded down to whole milliseconds.
        for (Duration at = now; at < *due_; at = platform::steady_time())
            std::this_thread::sleep_for(std::chrono::duration<double>((*due_ - at).seconds()));
        if (now <= *due_ || step <= Duration()) return 0;
        const auto missed = static_cast<std::uint32_t>(scalar::min((now - *due_) / step, 1e9));
        *due_ += step * missed;
        return missed;
    }

private:
    std::optional<Duration> due_;
};

}  // namespace vergence
