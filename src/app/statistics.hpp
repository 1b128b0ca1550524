#pragma once

#include <string>
#include <vector>

#include <vergence/render/settings.hpp>

namespace vergence {

/// What `--stats` writes. Turns of the loop that draw nothing are left out.
class Statistics {
public:
    void start_turn();
    /// `stereo` is the mode that was really used.
    void end_drawn_turn(const RenderStats& stats, StereoMode stereo);
    /// The GPU's time and counts for a frame are known only once it has finished.
    void take_results(const RenderStats& stats);

    std::string to_json(std::string_view runtime) const;

private:
    Duration cpu_start_{};
    Duration wall_start_{};
    RenderStats last_{};
    StereoMode stereo_ = StereoMode::automatic;
    std::vector<float> cpu_ms_;
    std::vector<float> gpu_ms_;
    std::vector<float> frame_ms_;
};

}  // namespace vergence
