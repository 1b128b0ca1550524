// How time and memory grow between two sizes, ten times apart.
#pragma once

#include <cstddef>
#include <functional>

namespace vergence::bench {

/// The least of several runs. `cpu` counts every thread.
struct Cost {
    double cpu_ms = 0;
    double wall_ms = 0;
    double mebibytes = 0;  ///< How far resident memory rose, at its peak.
};

Cost cost_of(int runs, const std::function<void()>& action);

void print_heading();
/// Prints a row. Returns whether ten times the size cost at most about twelve times as much.
bool compare_sizes(const char* name, int size, const std::function<Cost(int)>& measure_at);

}  // namespace vergence::bench
