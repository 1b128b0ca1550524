#include "app/graphics.hpp"

#include <vergence/core/error.hpp>

namespace vergence {

gpu::DeviceHandles Graphics::open(gpu::DeviceFactory& factory) {
    close();
    gpu::DeviceOptions device{.application_name = options_.name, .log = options_.log};
    if (window_ != nullptr) device.surface_extensions = window_->surface_extensions();
    device_.emplace(device, factory);
    settings_ = options_.render;
    renderer_.emplace(*device_, settings_);
    renderer_->set_path(path_);
    try {
        if (window_ != nullptr) mirror_.emplace(*window_, *device_);
    } catch (const Error& error) {
        // The headset may be on a GPU that has no monitor.
        if (error.code() != ErrorCode::unsupported) throw;
        options_.log.warning(error.what());
    }
    return device_->handles();
}

void Graphics::finish_work() {
    if (!device_) return;
    last_picture();
    if (renderer_) renderer_->wait_idle();
    device_->wait_idle();
}

void Graphics::close() noexcept {
    on_device_.reset();
    mirror_.reset();
    renderer_.reset();
    device_.reset();
    has_hidden_areas_ = false;
}

Renderer& Graphics::renderer(const Runtime& runtime) {
    if (settings_ != options_.render) {
        renderer_->set_settings(options_.render);
        settings_ = options_.render;
    }
    if (!has_hidden_areas_) {
        renderer_->set_hidden_areas(runtime.hidden_areas());
        has_hidden_areas_ = true;
    }
    return *renderer_;
}

void Graphics::set_path(RenderPath path) {
    if (renderer_) renderer_->set_path(path);
    path_ = std::move(path);
}

void Graphics::copy_frame(const ViewTargets& targets, bool targets_last) {
    if (mirror_) mirror_->copy(targets, *options_.mirror);
    if (options_.screenshot.empty()) return;
    if (!on_device_) on_device_.emplace(*device_);
    if (targets_last) {
        on_device_->refer_to(targets);
    } else {
        on_device_->copy(targets);
    }
}

void Graphics::present() {
    if (mirror_) mirror_->present();
}

const std::optional<Image>& Graphics::last_picture() {
    if (on_device_) {
        if (auto newer = on_device_->take()) picture_ = std::move(newer);
    }
    return picture_;
}

}  // namespace vergence
