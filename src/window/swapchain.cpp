#include "window/swapchain.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "gpu/enumerate.hpp"

namespace vergence {
namespace {

// The first two never wait for the monitor, whose rate is not the headset's.
VkPresentModeKHR present_mode(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
    const auto modes =
        gpu::enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, gpu, surface);
    for (const auto mode : {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR}) {
        if (std::ranges::find(modes, mode) != modes.end()) return mode;
    }
    return VK_PRESENT_MODE_FIFO_KHR;
}

VkSurfaceCapabilitiesKHR capabilities_of(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
    VkSurfaceCapabilitiesKHR capabilities{};
    gpu::check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu, surface, &capabilities),
               "asking about the window");
    return capabilities;
}

}  // namespace

VkSurfaceFormatKHR window_format(const gpu::Device& device, VkSurfaceKHR surface) {
    VkPhysicalDevice gpu = device.handles().physical_device;
    VkBool32 can_present = VK_FALSE;
    gpu::check(vkGetPhysicalDeviceSurfaceSupportKHR(gpu, device.handles().queue_family, surface,
                                                    &can_present),
               "asking about the window");
    if (can_present == VK_TRUE && (capabilities_of(gpu, surface).supportedUsageFlags &
                                   VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0) {
        for (const auto& offer : gpu::enumerate<VkSurfaceFormatKHR>(
                 vkGetPhysicalDeviceSurfaceFormatsKHR, gpu, surface)) {
            if (offer.format == VK_FORMAT_B8G8R8A8_SRGB ||
                offer.format == VK_FORMAT_R8G8B8A8_SRGB) {
                return offer;
            }
        }
    }
    fail(ErrorCode::unsupported, "the GPU '{}' cannot draw into a window on this display",
         device.properties().deviceName);
}

gpu::Owned<VkSemaphore> make_semaphore(const gpu::Device& device) {
    return {device, vkCreateSemaphore, vkDestroySemaphore,
            VkSemaphoreCreateInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}};
}

WindowSwapchain::WindowSwapchain(const gpu::Device& device, VkSurfaceKHR surface,
                                 PixelSize window_size, VkSwapchainKHR replaced) {
    VkPhysicalDevice gpu = device.handles().physical_device;
    const VkSurfaceCapabilitiesKHR limits = capabilities_of(gpu, surface);
    size = {
        std::clamp(window_size.width, limits.minImageExtent.width, limits.maxImageExtent.width),
        std::clamp(window_size.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    if (size.width == 0 || size.height == 0) return;

    const VkSurfaceFormatKHR format = window_format(device, surface);
    const std::uint32_t most = limits.maxImageCount == 0 ? UINT32_MAX : limits.maxImageCount;
    // The lowest bit is "opaque", where that is on offer.
    const VkCompositeAlphaFlagsKHR alphas = limits.supportedCompositeAlpha;
    swapchain = {
        device, vkCreateSwapchainKHR, vkDestroySwapchainKHR,
        VkSwapchainCreateInfoKHR{
            .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
            .surface = surface,
            .minImageCount = std::min(limits.minImageCount + 1, most),
            .imageFormat = format.format,
            .imageColorSpace = format.colorSpace,
            .imageExtent = {size.width, size.height},
            .imageArrayLayers = 1,
            .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            .preTransform = limits.currentTransform,
            .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & ~(alphas - 1)),
            .presentMode = present_mode(gpu, surface),
            .clipped = VK_TRUE,
            .oldSwapchain = replaced}};
    images = gpu::enumerate<VkImage>(vkGetSwapchainImagesKHR, device.vk(), swapchain.get());
    while (filled.size() < images.size()) filled.push_back(make_semaphore(device));
}

}  // namespace vergence
