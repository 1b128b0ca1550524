#include "growth.hpp"

#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include <fmt/core.h>

#include <vergence/core/platform.hpp>

namespace vergence::bench {
namespace {

double peak_mebibytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes / 1024;
}

void reset_peak() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
}

}  // namespace

Cost cost_of(int runs, const std::function<void()>& action) {
    Cost least{infinity<double>, infinity<double>, infinity<double>};
    for (int run = 0; run < runs; ++run) {
        reset_peak();
        const double resident = peak_mebibytes();
        const Duration start = platform::steady_time();
        const std::clock_t ticks = std::clock();
        action();
        least = {std::min(least.cpu_ms,
                          1000.0 * static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC),
                 std::min(least.wall_ms, (platform::steady_time() - start).milliseconds()),
                 std::min(least.mebibytes, peak_mebibytes() - resident)};
    }
    return least;
}

void print_heading() {
    fmt::print("{:<28} {:>8} {:>12} {:>9} {:>9} {:>7} {:>9} {:>7} {:>7}\n", "", "Size",
               "CPU ms, 1/10", "CPU ms", "Wall ms", "Growth", "MiB, 1/10", "MiB", "Growth");
}

bool compare_sizes(const char* name, int size, const std::function<Cost(int)>& measure_at) {
    const Cost small = measure_at(size / 10), large = measure_at(size);
    const double time_growth = large.cpu_ms / small.cpu_ms;
    // The kernel counts resident pages only to within about this much.
    constexpr double resolution = 0.5;
    const double memory_growth =
        std::max(large.mebibytes, resolution) / std::max(small.mebibytes, resolution);
    const bool is_linear = time_growth < 13 && memory_growth < 13;
    fmt::print("{:<28} {:>8} {:>12.3f} {:>9.3f} {:>9.3f} {:>7.1f} {:>9.1f} {:>7.1f} {:>7.1f}{}\n",
               name, size, small.cpu_ms, large.cpu_ms, large.wall_ms, time_growth, small.mebibytes,
               large.mebibytes, memory_growth, is_linear ? "" : "  grows too fast");
    return is_linear;
}

}  // namespace vergence::bench
