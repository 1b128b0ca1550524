// Where the application's stage stands in OpenVR's standing universe.
#pragma once

#include <vergence/xr/frame.hpp>
#include <vergence/xr/info.hpp>

#include "xr/openvr/api.hpp"

namespace vergence::openvr {

class Origin {
public:
    Origin(const Api& api, ReferenceSpace space, RuntimeInfo& info);

    /// Adds a `recentered` event if this one moved the stage.
    void on_event(std::uint32_t type, Frame& reading);

    const Pose<Stage, Stage>& stage_to_standing() const { return stage_to_standing_; }
    /// `pose` is in the standing universe.
    template <class Space>
    Tracked<Space> in_stage(const Tracked<Model>& pose) const {
        return relabel<Space>(moved(pose, inverse(stage_to_standing_)));
    }

private:
    void measure();

    const Api& api_;
    RuntimeInfo& info_;
    Pose<Stage, Stage> stage_to_standing_;
    /// The raw universe is the one that recentring leaves alone.
    Pose<Stage, Stage> stage_to_raw_;
};

}  // namespace vergence::openvr
