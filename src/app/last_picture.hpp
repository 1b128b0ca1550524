#pragma once

#include <optional>

#include <vergence/gpu/commands.hpp>
#include <vergence/gpu/target_images.hpp>
#include <vergence/xr/info.hpp>

namespace vergence {

/// Holds on to the latest frame without waiting for the GPU, since nobody knows which frame will
/// turn out to be the last. The device must outlive it.
class LastPicture {
public:
    explicit LastPicture(const gpu::Device& device) : device_(device) {}

    /// For targets that stay as they are until the next frame, or until `take`.
    void refer_to(const ViewTargets& targets) { kept_ = targets; }
    /// For targets that go back to a runtime.
    void copy(const ViewTargets& targets);
    /// Nothing if no frame has come since the last call.
    std::optional<Image> take();

private:
    const gpu::Device& device_;
    std::optional<ViewTargets> kept_;
    std::optional<gpu::TargetImages> copies_;
    std::optional<gpu::Commands> commands_;
};

/// Closes the holes in a picture's alpha that were left for layers behind the views.
Image without_holes(Image picture, const RuntimeInfo& info);

}  // namespace vergence
