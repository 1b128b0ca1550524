// Draws a frame's layers as the headset's views see them, on the program's own queue.
#pragma once

#include <vergence/gpu/commands.hpp>
#include <vergence/gpu/target_images.hpp>
#include <vergence/window/mirror.hpp>

#include "simulator/openxr_runtime/layer_pipeline.hpp"
#include "simulator/openxr_runtime/layers.hpp"

namespace vergence::openxr_runtime {

class Compositor {
public:
    /// `window` may be null.
    Compositor(const gpu::Device& device, Window* window);

    /// Also shows the views in the window. They are side by side, and valid until the next call.
    const ViewTargets& compose(const Layers& layers, const Frame& room, std::uint32_t view_count,
                               bool keeps_alpha);
    /// Waits until no swapchain's image is in use.
    void let_go_of_images();

private:
    void fit(const TargetShape& shape);
    void bind(VkCommandBuffer commands, const SubImage& source);

    const gpu::Device& device_;
    LayerPipeline pipeline_;
    gpu::Owned<VkDescriptorPool> pool_;
    std::optional<gpu::TargetImages> target_;
    gpu::Owned<VkImageView> target_view_;
    gpu::Owned<VkFramebuffer> framebuffer_;
    std::vector<gpu::Owned<VkImageView>> source_views_;
    // These two come last, since they wait for the GPU when they are destroyed.
    gpu::Commands commands_;
    std::optional<Mirror> mirror_;
};

}  // namespace vergence::openxr_runtime
