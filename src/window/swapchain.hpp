// The images of a window.
#pragma once

#include <vector>

#include <vergence/gpu/image.hpp>

namespace vergence {

/// Always sRGB, so that a blit into it encodes linear light, and leaves sRGB pixels as they are.
struct WindowSwapchain {
    WindowSwapchain() = default;
    /// Stays empty if the surface has no area.
    WindowSwapchain(const gpu::Device& device, VkSurfaceKHR surface, PixelSize window_size,
                    VkSwapchainKHR replaced);

    gpu::Owned<VkSwapchainKHR> swapchain;
    PixelSize size{};
    std::vector<VkImage> images;
    /// One for each image, since only getting an image back shows that its present has waited.
    std::vector<gpu::Owned<VkSemaphore>> filled;
};

/// Throws `unsupported` unless the device can blit sRGB pictures into the surface.
VkSurfaceFormatKHR window_format(const gpu::Device& device, VkSurfaceKHR surface);

gpu::Owned<VkSemaphore> make_semaphore(const gpu::Device& device);

}  // namespace vergence
