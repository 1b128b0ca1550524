// Fixed foveation: lenses blur the rim of a view, so one shaded colour serves several pixels there.
#pragma once

#include "render/frame_slot.hpp"
#include "render/staging.hpp"

namespace vergence::render {

/// For each tile of one target image, row by row and layer by layer, the rate in Vulkan's encoding.
std::vector<std::uint8_t> shading_rates(const TargetShape& shape, std::uint32_t image,
                                        const PerView<View>& views, PixelSize tile);

class Foveation {
public:
    /// Makes the images anew if the views have changed noticeably.
    void aim(const gpu::Device& device, const TargetShape& shape, const PerView<View>& views,
             FrameSlot& slot);
    VkRenderingFragmentShadingRateAttachmentInfoKHR attachment(const gpu::Device& device,
                                                               std::uint32_t image) const;

private:
    PerView<View> aimed_for_;
    std::vector<SampledImage> images_;
};

}  // namespace vergence::render
