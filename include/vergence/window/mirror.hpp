// Shows in a window what the headset shows.
#pragma once

#include <vergence/window/window.hpp>

namespace vergence {

namespace gpu {
class Device;
}

enum class MirrorViews : std::uint8_t { both, left, right };

/// The window and the device must outlive it. The device must have been made with the window's
/// `surface_extensions`, and needs only Vulkan 1.0.
class Mirror {
public:
    /// Throws `unsupported` if this GPU cannot draw into the window.
    Mirror(Window& window, const gpu::Device& device);
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    /// Waits for its own work on the GPU.
    ~Mirror();

    /// Queues a copy of the views, fitted to the window, after the drawing that is already in the
    /// queue. If the window is not ready for another picture it returns false at once.
    bool copy(const ViewTargets& targets, MirrorViews views = MirrorViews::both);
    /// Shows the copy. It no longer needs the targets, so the headset can be given them first.
    void present();

    bool show(const ViewTargets& targets, MirrorViews views = MirrorViews::both) {
        const bool copied = copy(targets, views);
        present();
        return copied;
    }

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
