#include "app/graphics.hpp"

namespace vergence {
namespace {

// A driver that was reset, or memory that another program held for a moment, deserves another try.
// A scene that is too much for the GPU fails again within a few frames.
constexpr int max_recent_failures = 2;
constexpr std::uint64_t frames_to_forgive = 100;

}  // namespace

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
    is_lost_ = false;
}

bool Graphics::give_up_device(const Error& error) {
    if (error.code() != ErrorCode::gpu_lost && error.code() != ErrorCode::gpu_out_of_memory) {
        return false;
    }
    is_lost_ = device_.has_value();
    return true;
}

bool Graphics::recover_from(const Error& error) {
    if (!give_up_device(error)) return false;
    if (std::exchange(frames_since_failure_, 0) >= frames_to_forgive) recent_failures_ = 0;
    if (++recent_failures_ > max_recent_failures) return false;
    options_.log.warning(std::string("starting the GPU again, because ") + error.what());
    return true;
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
    if (renderer_) renderer_->wait_for_room();
    ++frames_since_failure_;
}

const std::optional<Image>& Graphics::last_picture() {
    if (on_device_) {
        if (auto newer = on_device_->take()) picture_ = std::move(newer);
    }
    return picture_;
}

}  // namespace vergence
