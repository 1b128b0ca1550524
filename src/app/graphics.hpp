// Everything of an application that lives on the GPU, and so comes and goes with the runtime.
#pragma once

#include <vergence/app/options.hpp>
#include <vergence/render/renderer.hpp>
#include <vergence/xr/interop/vulkan.hpp>

#include "app/last_picture.hpp"

namespace vergence {

class Graphics final : public VulkanBinding {
public:
    /// Both must outlive it. There may be no window.
    Graphics(const AppOptions& options, Window* window) : options_(options), window_(window) {}
    ~Graphics() override { close(); }

    gpu::DeviceHandles open(gpu::DeviceFactory& factory) override;
    void finish_work() override;
    void close() noexcept override;

    bool is_open() const { return device_.has_value(); }
    /// Up to date with the options and with the runtime's hidden areas.
    Renderer& renderer(const Runtime& runtime);
    void set_path(RenderPath path);
    void forget_hidden_areas() { has_hidden_areas_ = false; }

    /// Copies a frame for the window and the screenshot, before the runtime gets it back.
    void copy_frame(const ViewTargets& targets, bool targets_last);
    void present();
    /// The last frame that was drawn, on this device or an earlier one, if a screenshot is wanted.
    const std::optional<Image>& last_picture();

private:
    const AppOptions& options_;
    Window* window_;
    std::optional<gpu::Device> device_;
    std::optional<Renderer> renderer_;
    std::optional<Mirror> mirror_;
    std::optional<LastPicture> on_device_;
    std::optional<Image> picture_;
    RenderSettings settings_;
    RenderPath path_ = forward_path();
    bool has_hidden_areas_ = false;
};

}  // namespace vergence
