// Images to draw views into, for when no runtime supplies them, and reading any such images back.
#pragma once

#include <vector>

#include <vergence/gpu/image.hpp>
#include <vergence/image/image.hpp>

namespace vergence::gpu {

/// They can also be sampled and copied.
class TargetImages {
public:
    /// `VK_FORMAT_UNDEFINED` leaves the depth out. Throws `over_limit` if the GPU cannot make
    /// images that large.
    TargetImages(const Device& device, const TargetShape& shape,
                 VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB,
                 VkFormat depth_format = VK_FORMAT_UNDEFINED);

    const ViewTargets& targets() const { return targets_; }

private:
    std::vector<Image> images_;
    ViewTargets targets_;
};

/// The views side by side, the first on the left, in sRGB. Waits for the GPU. Formats that are not
/// sRGB hold linear light.
vergence::Image read_color(const Device& device, const ViewTargets& targets);

/// The depth values, laid out in the same way.
BasicImage<float> read_depth(const Device& device, const ViewTargets& targets);

}  // namespace vergence::gpu
