#include "app/statistics.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <vergence/core/platform.hpp>

namespace vergence {
namespace {

std::string summary(std::vector<float> values) {
    if (values.empty()) values.push_back(0);
    std::ranges::sort(values);
    const std::size_t count = values.size();
    const float median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    // The least value that 99% do not exceed.
    const float p99 = values[(count * 99 + 99) / 100 - 1];
    return fmt::format(R"({{"median": {:.4f}, "p99": {:.4f}}})", median, p99);
}

}  // namespace

void Statistics::start_turn() {
    wall_start_ = platform::steady_time();
    cpu_start_ = platform::thread_cpu_time();
}

void Statistics::end_drawn_turn(const RenderStats& stats, StereoMode stereo) {
    const Duration cpu = platform::thread_cpu_time() - cpu_start_;
    const Duration wall = platform::steady_time() - wall_start_;
    cpu_ms_.push_back(static_cast<float>(cpu.milliseconds()));
    frame_ms_.push_back(static_cast<float>(wall.milliseconds()));
    take_results(stats);
    stereo_ = stereo;
}

void Statistics::take_results(const RenderStats& stats) {
    if (stats.gpu_time > Duration{})
        gpu_ms_.push_back(static_cast<float>(stats.gpu_time.milliseconds()));
    last_ = stats;
}

std::string Statistics::to_json(std::string_view runtime) const {
    constexpr const char* stereo_names[] = {"auto", "instanced", "multiview", "two-pass"};
    return fmt::format(R"({{
  "version": 1,
  "runtime": "{}",
  "stereo": "{}",
  "frames": {},
  "draws": {},
  "triangles": {},
  "cpu_ms": {},
  "gpu_ms": {},
  "frame_ms": {}
}}
)",
                       runtime, stereo_names[static_cast<int>(stereo_)], cpu_ms_.size(),
                       last_.draws, last_.triangles, summary(cpu_ms_), summary(gpu_ms_),
                       summary(frame_ms_));
}

}  // namespace vergence
