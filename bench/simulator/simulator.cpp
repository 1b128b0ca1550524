#include <filesystem>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <vergence/simulator/replay.hpp>
#include <vergence/simulator/simulator.hpp>
#include <vergence/xr/recording.hpp>

namespace vergence {
namespace {

constexpr int turns = 20'000;

std::string walking_script(std::int64_t steps) {
    std::string text = R"({"steps": [{"at": 0})";
    for (std::int64_t step = 1; step < steps; ++step) {
        text +=
            fmt::format(R"(, {{"at": {0}, "head": [{1}, 0, 1.6, {0}, 0, 0], "right": [{1}, 1, 1],
            "input": {{"/user/hand/left/input/trigger": {1}}}}})",
                        step, step % 2);
    }
    return text + "]}";
}

std::unique_ptr<Runtime> walking_user() {
    return std::make_unique<Simulator>(
        SimulatorOptions{.script = parse_script(walking_script(300), "walk")});
}

void take_turns(benchmark::State& state, Runtime& runtime) {
    for ([[maybe_unused]] const auto turn : state) benchmark::DoNotOptimize(runtime.wait_frame());
}

void simulated_turn(benchmark::State& state) {
    take_turns(state, *walking_user());
}

void recorded_turn(benchmark::State& state) {
    take_turns(state, *record(walking_user(), "walk.rec"));
    state.counters["bytes"] = static_cast<double>(std::filesystem::file_size("walk.rec")) / turns;
}

void replayed_turn(benchmark::State& state) {
    const auto recorder = record(walking_user(), "replay.rec");
    for (int turn = 0; turn < turns; ++turn) recorder->wait_frame();
    Replay replay({"replay.rec"});
    take_turns(state, replay);
}

void read_script(benchmark::State& state) {
    const std::string text = walking_script(state.range());
    for ([[maybe_unused]] const auto run : state)
        benchmark::DoNotOptimize(parse_script(text, "walk"));
}

BENCHMARK(simulated_turn)->Iterations(turns)->Unit(benchmark::kMicrosecond);
BENCHMARK(recorded_turn)->Iterations(turns)->Unit(benchmark::kMicrosecond);
BENCHMARK(replayed_turn)->Iterations(turns)->Unit(benchmark::kMicrosecond);
BENCHMARK(read_script)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace vergence

BENCHMARK_MAIN();
