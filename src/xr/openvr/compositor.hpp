// Images to draw into, and handing them to OpenVR's compositor.
#pragma once

#include <deque>

#include <vergence/gpu/commands.hpp>
#include <vergence/gpu/target_images.hpp>

#include "xr/openvr/api.hpp"
#include "xr/shared_device.hpp"

namespace vergence::openvr {

class Compositor {
public:
    /// Opens the binding, on the GPU and with the extensions that the compositor asks for.
    Compositor(const Api& api, VulkanBinding& binding, const Log& log);

    const ViewTargets& acquire(const TargetShape& shape);
    /// Returns the first error of either eye.
    EVRCompositorError submit(const Submission& submission,
                              const Pose<Head, Stage>& head_to_standing);
    void finish_work() noexcept { shared_.finish_work(log_); }

private:
    void change_layouts(bool for_compositor);
    EVRCompositorError submit_eye(EVREye eye, const Submission& submission,
                                  const Pose<Head, Stage>& head_to_standing) const;

    const Api& api_;
    const Log& log_;
    SharedDevice shared_;
    std::optional<gpu::TargetImages> images_;
    std::deque<gpu::Commands> commands_;  ///< Used in turn, so that none is waited for.
    std::size_t next_commands_ = 0;
};

}  // namespace vergence::openvr
