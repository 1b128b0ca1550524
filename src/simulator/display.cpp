#include "simulator/display.hpp"

namespace vergence {

SimulatedDisplay::SimulatedDisplay(VulkanBinding* graphics, bool has_depth, Log log)
    : graphics_(graphics), has_depth_(has_depth), log_(std::move(log)) {
    set_connected(true);
}

SimulatedDisplay::~SimulatedDisplay() {
    set_connected(false);
}

bool SimulatedDisplay::set_connected(bool connected) {
    if (graphics_ == nullptr) return connected;
    if (connected && !shared_) {
        shared_.emplace(*graphics_, gpu::DeviceFactory());
    } else if (shared_ && (!connected || graphics_->is_lost())) {
        shared_->finish_work(log_);
        images_.reset();
        shared_.reset();
    }
    return shared_.has_value();
}

const ViewTargets* SimulatedDisplay::acquire(const TargetShape& shape) {
    if (!shared_) return nullptr;
    if (!images_ || images_->targets().shape != shape) {
        if (images_) shared_->finish_work(log_);
        images_.emplace(shared_->device(), shape, VK_FORMAT_R8G8B8A8_SRGB,
                        has_depth_ ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED);
    }
    return &images_->targets();
}

}  // namespace vergence
