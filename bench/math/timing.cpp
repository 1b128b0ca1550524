#include "timing.hpp"

#include <algorithm>

#include <benchmark/benchmark.h>

namespace vergence::bench {
namespace {

struct BestTimes : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            const double time = run.GetAdjustedCPUTime();
            double& best = nanoseconds.try_emplace(run.run_name.function_name, time).first->second;
            best = std::min(best, time);
        }
    }

    std::map<std::string, double> nanoseconds;
};

}  // namespace

std::map<std::string, double> time_in_turns(
    const std::map<std::string, std::function<void()>>& runs, std::size_t count) {
    // A run that follows itself finds its data in the caches, as peers do that share their arrays.
    const int repetitions = count < 1'000'000 ? 3 : 1;
    for (const auto& entry : runs) {
        benchmark::RegisterBenchmark(entry.first.c_str(),
                                     [&entry](benchmark::State& state) {
                                         for ([[maybe_unused]] const auto iteration : state)
                                             entry.second();
                                     })
            ->MinTime(0.004)
            ->Repetitions(repetitions);
    }
    BestTimes best;
    for (int round = 0; round < 7; ++round) benchmark::RunSpecifiedBenchmarks(&best);
    benchmark::ClearRegisteredBenchmarks();
    for (auto& entry : best.nanoseconds) entry.second /= static_cast<double>(count);
    return best.nanoseconds;
}

}  // namespace vergence::bench
