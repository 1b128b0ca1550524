// A window on the desktop.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <vergence/core/view_targets.hpp>
#include <vergence/window/input.hpp>

namespace vergence {

struct WindowDescription {
    std::string title = "Vergence";
    PixelSize size{1280, 720};
};

/// Outlives any GPU device; a `Mirror` draws into it. Use it from the main thread.
class Window {
public:
    /// Throws `no_display` where there is no desktop to show it on.
    explicit Window(const WindowDescription& description = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Takes in what the user did since the last call, and never waits. The reference stays valid
    /// for the window's life.
    const DesktopInput& poll();
    const DesktopInput& input() const;

    /// In pixels. Zero while it is minimised.
    PixelSize size() const;
    /// For `gpu::DeviceOptions::surface_extensions`.
    std::vector<std::string> surface_extensions() const;

private:
    friend class Mirror;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
