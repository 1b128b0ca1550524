#include "simulator/display.hpp"

namespace vergence {

SimulatedDisplay::SimulatedDisplay(VulkanBinding* graphics, bool has_depth)
    : graphics_(graphics), has_depth_(has_depth) {
    set_connected(true);
}

SimulatedDisplay::~SimulatedDisplay() {
    set_connected(false);
}

void SimulatedDisplay::set_connected(bool connected) {
    if (graphics_ == nullptr || connected == device_.has_value()) return;
    if (connected) {
        gpu::DeviceFactory any_gpu;
        device_.emplace(graphics_->open(any_gpu));
        return;
    }
    drop_images();
    device_.reset();
    graphics_->close();
}

const ViewTargets* SimulatedDisplay::acquire(const TargetShape& shape) {
    if (!device_) return nullptr;
    if (!images_ || images_->targets().shape != shape) {
        drop_images();
        images_.emplace(*device_, shape, VK_FORMAT_R8G8B8A8_SRGB,
                        has_depth_ ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED);
    }
    return &images_->targets();
}

void SimulatedDisplay::drop_images() {
    if (images_) graphics_->finish_work();
    images_.reset();
}

}  // namespace vergence
