#include <algorithm>

#include <vergence/core/pose_file.hpp>
#include <vergence/math/convert.hpp>
#include <vergence/simulator/script.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

constexpr Axes optical_axes{Axis::plus_x, Axis::minus_y, Axis::plus_z};
struct OpticalCamera : Space<optical_axes> {};

// A pause between samples is a gap only if it is long both for a person and for this file.
double shortest_gap(const std::vector<PoseSample>& samples) {
    std::vector<double> intervals{0};
    for (std::size_t i = 1; i < samples.size(); ++i) {
        intervals.push_back(samples[i].seconds - samples[i - 1].seconds);
    }
    const auto median = intervals.begin() + static_cast<std::ptrdiff_t>(intervals.size() / 2);
    std::ranges::nth_element(intervals, median);
    return std::max(0.25, 20 * *median);
}

Pose<Head, Stage> head_of(const PoseSample& sample) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const auto& p = sample.position;
    const auto& q = sample.rotation;
    return convert<Head, Stage>(Pose<OpticalCamera, Stage>{
        {narrow(p.x), narrow(p.y), narrow(p.z)},
        normalize(Quat{narrow(q.x), narrow(q.y), narrow(q.z), narrow(q.w)})});
}

}  // namespace

Script load_head_motion(const std::string& path) {
    const PoseFile file = read_pose_file(path);
    if (!file.has_times) {
        fail(ErrorCode::invalid_file, "'{}' has no times: a line is 'seconds x y z qx qy qz qw'",
             path);
    }
    if (file.samples.size() > max_script_steps) {
        fail(ErrorCode::over_limit, "'{}' has {} poses, and the limit for head motion is {}", path,
             file.samples.size(), max_script_steps);
    }
    const Duration gap = seconds(shortest_gap(file.samples));
    Script script;
    for (const PoseSample& sample : file.samples) {
        ScriptStep step{.at = seconds(sample.seconds - file.samples[0].seconds),
                        .head = head_of(sample)};
        const Duration interval = script.empty() ? Duration() : step.at - script.back().at;
        // Motion capture now and then delivers a sample a little out of turn.
        if (interval < seconds(-0.1)) {
            fail(ErrorCode::invalid_file, "'{}', line {}: the time goes back by {:.3f} s", path,
                 sample.line, -interval.seconds());
        }
        if (!(length(step.head->position.xyz()) < 1e7F) || step.at > seconds(1e7)) {
            fail(ErrorCode::invalid_file, "'{}', line {}: this is not in metres and seconds", path,
                 sample.line);
        }
        if (interval < Duration()) continue;
        if (interval > gap) {
            script.push_back(
                {.at = script.back().at + milliseconds(1), .events = {ScriptEvent::tracking_lost}});
            step.events = {ScriptEvent::tracking_found};
        }
        script.push_back(std::move(step));
    }
    return script;
}

}  // namespace vergence
