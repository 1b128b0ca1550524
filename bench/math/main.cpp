// usage: math_bench single|bulk [WORD]
// Prints a Markdown table, for the tasks whose name holds WORD.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string_view>

#include <fmt/core.h>

#include "bulk_trials.hpp"
#include "ceiling.hpp"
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

/// Runs that do only a part of what any bulk job must. Their names start with "move" or "multiply".
Runs bare_runs(const TaskInfo& info, std::size_t count) {
    const auto bytes = [&](const std::vector<Item>& items) {
        return count * std::transform_reduce(items.begin(), items.end(), std::size_t{0},
                                             std::plus(), bytes_of);
    };
    Runs runs{{"multiply", [all = count * info.multiplications] { multiply_floats(all); }}};
    for (const auto& way : ways_to_move(bytes(info.inputs), bytes(info.outputs)))
        runs[fmt::format("move {}", runs.size())] = way;
    return runs;
}

/// Removes the times whose names start with `word`, and gives the least.
double take(std::map<std::string, double>& times, std::string_view word) {
    double least = infinity<double>;
    std::erase_if(times, [&](const auto& entry) {
        if (entry.first.starts_with(word)) least = std::min(least, entry.second);
        return entry.first.starts_with(word);
    });
    return least;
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
        workload.check("bulk on structs", [&] {
            trial.on_structs();
            trial.publish();
        });
        workload.check("bulk", [&] {
            trial.job();
            trial.convert();
            trial.publish();
        });
        runs.insert(
            {{"job", trial.job}, {"structs", trial.on_structs}, {"convert", trial.convert}});
        runs.merge(bare_runs(info, counts[size]));
        auto times = time_in_turns(runs, counts[size]);
        const double job = take(times, "job"), structs = take(times, "structs");
        const double convert = take(times, "convert");
        const double move = take(times, "move"), multiply = take(times, "multiply");
        const auto [peer, best] = fastest(times);
        fmt::print(
            "| {} | {} | {:.2f} {} | {:.2f} | {:.2f} | {}{} | {:.2f} {} | {:.2f} | {:.2f} |\n",
            info.name, counts[size], best, peer, job, best / job, info.targets[size],
            best / job < info.targets[size] ? " missed" : "", best / std::max(move, multiply),
            move > multiply ? "moving" : "multiplying", structs, convert);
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
            "| Native: best peer, ns | Ours, ns | Ours / peer |\n|---|---|---|---|---|---|---|\n");
    } else if (table == "bulk") {
        fmt::print(
            "| Job | Count | Best peer, ns | Ours, ns | Peer / ours | Target | Ceiling "
            "| Ours on structs, ns | Copying from and to structs, ns |\n"
            "|---|---|---|---|---|---|---|---|---|\n");
    } else {
        fmt::print(stderr, "usage: math_bench single|bulk [WORD]\n");
        return 2;
    }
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
