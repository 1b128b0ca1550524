// usage: math_bench single|bulk [WORD]
// Prints a Markdown table, for the tasks whose name holds WORD.
#include <algorithm>
#include <cstdio>
#include <string_view>

#include <fmt/core.h>

#include "bulk_trials.hpp"
#include "timing.hpp"
#include "workload.hpp"

namespace vergence::bench {
namespace {

using Libraries = std::vector<std::pair<std::string, Entries>>;
using Runs = std::map<std::string, std::function<void()>>;

Runs checked_runs(const Libraries& libraries, Task task, Workload& workload) {
    Runs runs;
    for (const auto& [name, entries] : libraries) {
        const auto entry = std::ranges::find(entries, task, &Entry::task);
        if (entry == entries.end()) continue;
        runs[name] = [run = entry->run, &workload] { run(workload.work()); };
        workload.check(name, runs[name]);
    }
    return runs;
}

auto fastest(const std::map<std::string, double>& times) {
    return *std::ranges::min_element(times, {}, [](const auto& entry) { return entry.second; });
}

void report_single(const TaskInfo& info) {
    const Libraries builds[] = {{{"GLM", portable::with_glm()},
                                 {"cglm", portable::with_cglm()},
                                 {"ours", portable::with_vergence()}},
                                {{"GLM", native::with_glm()},
                                 {"cglm", native::with_cglm()},
                                 {"ours", native::with_vergence()}}};
    constexpr std::size_t count = 128;
    Workload workload(info, count);
    workload.work().one_at_a_time = true;
    fmt::print("| {} |", info.name);
    for (const Libraries& libraries : builds) {
        auto times = time_in_turns(checked_runs(libraries, info.task, workload), count);
        const double ours = times.extract("ours").mapped();
        const auto [peer, best] = fastest(times);
        fmt::print(" {:.2f} {} | {:.2f} | {:.2f} |", best, peer, ours, ours / best);
    }
    fmt::print("\n");
}

void report_bulk(const TaskInfo& info) {
    const Libraries peers = {
        {"GLM -O2", portable::with_glm()},     {"GLM native", native::with_glm()},
        {"cglm -O2", portable::with_cglm()},   {"cglm native", native::with_cglm()},
        {"Eigen -O2", portable::with_eigen()}, {"Eigen native", native::with_eigen()}};
    constexpr std::size_t counts[] = {1'000, 100'000, 4'000'000};
    for (std::size_t size = 0; size < info.targets.size(); ++size) {
        Workload workload(info, counts[size]);
        Runs runs = checked_runs(peers, info.task, workload);
        const BulkTrial trial = make_bulk_trial(info.task, workload.work());
        workload.check("bulk", [&] {
            trial.job();
            trial.publish();
        });
        runs.insert({{"job", trial.job}, {"convert", trial.convert}});
        auto times = time_in_turns(runs, counts[size]);
        const double job = times.extract("job").mapped(),
                     convert = times.extract("convert").mapped();
        const auto [peer, best] = fastest(times);
        fmt::print("| {} | {} | {:.2f} {} | {:.2f} | {:.2f} | {}{} | {:.2f} |\n", info.name,
                   counts[size], best, peer, job, best / job, info.targets[size],
                   best / job < info.targets[size] ? " missed" : "", convert);
    }
}

}  // namespace
}  // namespace vergence::bench

int main(int count, char** arguments) {
    using namespace vergence::bench;
    const std::string_view table = count > 1 ? arguments[1] : "",
                           word = count > 2 ? arguments[2] : "";
    if (table == "single") {
        fmt::print(
            "| Operation | -O2: best peer, ns | Ours, ns | Ours / peer "
            "| Native: best peer, ns | Ours, ns | Ours / peer |\n");
    } else if (table == "bulk") {
        fmt::print(
            "| Job | Count | Best peer, ns | Ours, ns | Peer / ours | Target | From and to "
            "structs, ns |\n");
    } else {
        fmt::print(stderr, "usage: math_bench single|bulk [WORD]\n");
        return 2;
    }
    fmt::print("|---|---|---|---|---|---|---|\n");
    for (const TaskInfo& info : all_tasks()) {
        if (std::string_view(info.name).find(word) == word.npos) continue;
        if (table == "bulk") {
            report_bulk(info);
        } else if (info.task != Task::cull_spheres && info.task != Task::cull_boxes) {
            report_single(info);
        }
        std::fflush(stdout);
    }
}
