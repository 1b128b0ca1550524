// Everything of an application that lives on the GPU, and so comes and goes with the runtime.
#pragma once

#include <vergence/app/options.hpp>
#include <vergence/core/error.hpp>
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
    bool is_lost() const override { return is_lost_; }

    /// After an error that the GPU caused, nothing on the device is trusted, so the runtime is made
    /// to open another. Returns whether it was such an error.
    bool give_up_device(const Error& error);
    /// The same, but false too if new devices keep failing, so that the error must be passed on.
    bool recover_from(const Error& error);

    bool is_open() const { return renderer_.has_value() && !is_lost_; }
    /// Up to date with the options and with the runtime's hidden areas.
    Renderer& renderer(const Runtime& runtime);
    void set_path(RenderPath path);
    void forget_hidden_areas() { has_hidden_areas_ = false; }

    /// Copies a frame for the window and the screenshot, before the runtime gets it back.
    void copy_frame(const ViewTargets& targets, bool targets_last);
    /// Shows the window its copy, and waits until the renderer has room for another frame.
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
    bool is_lost_ = false;
    int recent_failures_ = 0;
    std::uint64_t frames_since_failure_ = 0;
};

}  // namespace vergence
