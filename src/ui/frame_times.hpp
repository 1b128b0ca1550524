// What the panel of frame times knows and shows.
#pragma once

#include <array>

#include <vergence/render/settings.hpp>
#include <vergence/xr/frame.hpp>

namespace vergence::ui {

/// It sums up a quarter of a second at a time, so that the panel can be read, and is seldom drawn.
class FrameTimes {
public:
    /// Call it from the frame's thread, once for each frame.
    void add(const Frame& frame, const RenderStats& stats);
    void show() const;

private:
    /// Times are the worst, in milliseconds.
    struct Span {
        float cpu = 0;
        float gpu = 0;
        std::uint32_t frames = 0;
        std::uint32_t missed = 0;
        Duration length{};
    };

    std::optional<Duration> cpu_time_;
    Span open_;
    std::array<Span, 40> spans_{};  ///< The latest is last.
    float budget_ = 0;
    std::uint64_t missed_ = 0;
    RenderStats stats_;
};

}  // namespace vergence::ui
