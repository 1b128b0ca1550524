// The images that stereo passes draw into: the targets themselves, or multisampled ones in front.
#pragma once

#include <map>

#include <vergence/image/color.hpp>

#include "render/foveation.hpp"
#include "render/pipeline.hpp"

namespace vergence::render {

/// Sets the viewport too, to the whole `size`. Nothing outside `area` is cleared or drawn.
void begin_rendering(VkCommandBuffer commands, PixelSize size, const VkRect2D& area,
                     std::uint32_t view_mask, const VkRenderingAttachmentInfo* color,
                     const VkRenderingAttachmentInfo& depth, const void* more = nullptr);

/// One stretch of drawing. A shared pass, or an effect that reads the picture, ends one.
struct Stretch {
    bool is_first = true;
    bool is_last = true;
    bool resolves = true;
    Color background;
};

class Attachments {
public:
    Attachments(const gpu::Device& device, const ViewTargets& targets, const PipelineSetup& setup,
                FrameSlot& slot);

    bool suit(const ViewTargets& targets, const PipelineSetup& setup) const;
    void aim_foveation(const PerView<View>& views, FrameSlot& slot) {
        if (setup_.is_foveated) foveation_.aim(device_, made_for_.shape, views, slot);
    }
    void begin(VkCommandBuffer commands, const ViewTargets& targets, std::uint32_t pass,
               const Stretch& stretch);

    /// The depth image that is being drawn into, and a view of it.
    std::pair<VkImage, VkImageView> depth(const ViewTargets& targets, std::uint32_t image);

    /// Copies the resolved picture, outside any stretch, for `picture` to show with a layer a view.
    void copy_picture(VkCommandBuffer commands, const ViewTargets& targets);
    VkImageView picture() const { return picture_.view.get(); }

private:
    SampledImage make(VkFormat format, VkImageUsageFlags usage, FrameSlot& slot) const;
    VkImageView view_of(NativeImage image, VkFormat format);

    const gpu::Device& device_;
    ViewTargets made_for_;
    PipelineSetup setup_;
    std::vector<SampledImage> colors_;  // Empty where the target serves.
    std::vector<SampledImage> depths_;
    std::map<NativeImage, gpu::Owned<VkImageView>> target_views_;
    SampledImage picture_;
    Foveation foveation_;
};

}  // namespace vergence::render
