// Times frames, and prints one line of NAME=VALUE.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include <vergence/core/platform.hpp>

#include "frames/settings.hpp"

namespace bench {

inline double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.empty()
               ? 0
               : values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

class Stopwatch {
public:
    explicit Stopwatch(const Settings& settings) : to_skip_(settings.warm_up_frames()) {
        cpu_.reserve(settings.all_frames());
        wall_.reserve(settings.all_frames());
    }

    /// `submit` counts as CPU time, and both count as the frame.
    template <class Submit, class Finish>
    void time(Submit submit, Finish finish) {
        using namespace vergence::platform;
        const auto wall_start = steady_time();
        const auto cpu_start = thread_cpu_time();
        submit();
        const auto cpu = thread_cpu_time() - cpu_start;
        finish();
        if (to_skip_-- > 0) return;
        cpu_.push_back(cpu.milliseconds());
        wall_.push_back((steady_time() - wall_start).milliseconds());
    }

    void print(const std::string& more = "") const {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        fmt::print("cpu={:.4f} cpu_p99={:.4f} cpu_max={:.4f} frame={:.2f} peak_kib={} {}\n",
                   percentile(cpu_, 0.5), percentile(cpu_, 0.99), percentile(cpu_, 1),
                   percentile(wall_, 0.5), usage.ru_maxrss, more);
        std::fflush(stdout);
    }

private:
    int to_skip_;
    std::vector<double> cpu_;
    std::vector<double> wall_;
};

}  // namespace bench
