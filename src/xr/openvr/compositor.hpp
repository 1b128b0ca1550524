// Images to draw into, and handing them to OpenVR's compositor.
#pragma once

#include <vergence/xr/interop/opengl.hpp>
#include <vergence/xr/interop/vulkan.hpp>

#include "xr/openvr/api.hpp"

namespace vergence::openvr {

/// Keeps the host's binding open for as long as it lives.
class Compositor {
public:
    virtual ~Compositor() = default;

    /// One set is enough: the compositor copies it in order with the host's own drawing.
    const ViewTargets& acquire(const TargetShape& shape, bool has_depth);
    /// Returns the first error of either eye.
    EVRCompositorError submit(const Api& api, const Submission& submission,
                              const Pose<Head, Stage>& head_to_standing);
    virtual void finish_work() noexcept = 0;

protected:
    /// One eye's images, as `Submit` takes them.
    struct EyeImages {
        ETextureType type;
        EVRSubmitFlags array_flag;
        void* color;
        void* depth;
    };

    /// Replaces the earlier ones, on which all work has finished.
    virtual ViewTargets make_targets(const TargetShape& shape, bool has_depth) = 0;
    /// Valid until the next call.
    virtual EyeImages describe(const ViewTargets& targets, EVREye eye) = 0;
    /// Called before both eyes are submitted, and after.
    virtual void hand_over(const ViewTargets& /*targets*/, bool /*to_compositor*/) {}

private:
    EVRCompositorError submit_eye(const Api& api, EVREye eye, const Submission& submission,
                                  const Pose<Head, Stage>& head_to_standing);

    ViewTargets targets_;
};

/// Opens the binding on the GPU, and with the extensions, that the compositor asks for.
std::unique_ptr<Compositor> vulkan_compositor(const Api& api, VulkanBinding& host, const Log& log);
std::unique_ptr<Compositor> opengl_compositor(OpenGlBinding& host, const Log& log);

}  // namespace vergence::openvr
