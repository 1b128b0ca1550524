#include "ui/frame_times.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <imgui.h>

#include <vergence/core/platform.hpp>

namespace vergence::ui {

void FrameTimes::add(const Frame& frame, const RenderStats& stats) {
    const Duration now = platform::thread_cpu_time();
    const Duration cpu = now - std::exchange(cpu_time_, now).value_or(now);
    if (!frame.should_render) return;
    open_.cpu = std::max(open_.cpu, static_cast<float>(cpu.milliseconds()));
    open_.gpu = std::max(open_.gpu, static_cast<float>(stats.gpu_time.milliseconds()));
    ++open_.frames;
    open_.missed += frame.missed;
    open_.length += frame.period * (1 + frame.missed);
    if (open_.length < milliseconds(250)) return;

    missed_ += open_.missed;
    budget_ = static_cast<float>(frame.period.milliseconds());
    stats_ = stats;
    std::shift_left(spans_.begin(), spans_.end(), 1);
    spans_.back() = std::exchange(open_, {});
}

void FrameTimes::show() const {
    const Span& latest = spans_.back();
    if (latest.frames == 0) return ImGui::TextUnformatted("Measuring");
    const auto line = [](const std::string& text) { ImGui::TextUnformatted(text.c_str()); };
    line(fmt::format("{:.0f} of {:.0f} Hz, {} missed", latest.frames / latest.length.seconds(),
                     1000 / budget_, missed_));
    line(fmt::format("CPU {:.1f}, GPU {:.1f} ms", latest.cpu, latest.gpu));
    line(fmt::format("{} draws, {:.1f}k triangles", stats_.draws, stats_.triangles / 1000.0));

    // A bar for each span, as high as the slower of the two. The line is one refresh.
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float step = room.x / static_cast<float>(spans_.size());
    const auto height_of = [&](float time) {
        return corner.y + std::max(room.y, 0.0F) * (1 - std::min(time / (1.5F * budget_), 1.0F));
    };
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    float left = corner.x;
    for (const Span& span : spans_) {
        const bool has_missed = span.missed > 0;
        drawing.AddRectFilled(
            {left, height_of(std::max({span.cpu, span.gpu, has_missed ? budget_ : 0}))},
            {left + step - 1, height_of(0)},
            has_missed ? IM_COL32(240, 80, 70, 255) : IM_COL32(90, 200, 130, 255));
        left += step;
    }
    drawing.AddLine({corner.x, height_of(budget_)}, {left, height_of(budget_)},
                    IM_COL32(255, 255, 255, 160), 2);
}

}  // namespace vergence::ui
