// Getting the head to a pose in the world, on any runtime and again in a replay.
#pragma once

#include <vergence/app/app.hpp>

namespace vergence::cli {

class Start {
public:
    /// The rig stays at the world's origin, as scripts expect.
    Start() = default;
    /// Sets `options` so that a simulated head, over a rig at `floor_height`, gets that pose.
    Start(const Pose<Head, World>& head, float floor_height, AppOptions& options);

    /// Call it after each `Rig::update`. It places the rig, and returns true, in the first frame
    /// that has a head.
    bool apply(const App& app, const Frame& frame, Rig& rig);

private:
    std::string place_;  ///< The feet and the yaw, as text that a recording can keep.
    bool is_done_ = false;
};

}  // namespace vergence::cli
