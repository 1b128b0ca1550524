// Swapchains, whose images live on the program's own device.
#include <bit>

#include "simulator/openxr_runtime/compositor.hpp"
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

constexpr VkFormat candidate_formats[] = {
    VK_FORMAT_R8G8B8A8_SRGB,      VK_FORMAT_B8G8R8A8_SRGB,     VK_FORMAT_R16G16B16A16_SFLOAT,
    VK_FORMAT_R8G8B8A8_UNORM,     VK_FORMAT_B8G8R8A8_UNORM,    VK_FORMAT_D32_SFLOAT,
    VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D16_UNORM};

constexpr std::pair<XrSwapchainUsageFlags, VkImageUsageFlags> image_usages[] = {
    {XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT, VK_IMAGE_USAGE_STORAGE_BIT},
    {XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT, VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
    {XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT, VK_IMAGE_USAGE_TRANSFER_DST_BIT},
    {XR_SWAPCHAIN_USAGE_SAMPLED_BIT, VK_IMAGE_USAGE_SAMPLED_BIT},
    {XR_SWAPCHAIN_USAGE_INPUT_ATTACHMENT_BIT_KHR, VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT}};

// With what the runtime itself does to such an image.
VkImageUsageFlags usage_for(VkFormat format, XrSwapchainUsageFlags asked) {
    VkImageUsageFlags usage =
        gpu::aspects_of(format) == VK_IMAGE_ASPECT_COLOR_BIT
            ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT
            : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    for (const auto& [flag, meaning] : image_usages) usage |= (asked & flag) != 0 ? meaning : 0;
    return usage;
}

std::optional<VkImageFormatProperties> limits_for(const Session& session, VkFormat format,
                                                  XrSwapchainUsageFlags usage) {
    VkImageFormatProperties limits;
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(
        session.device->handles().physical_device, format, VK_IMAGE_TYPE_2D,
        VK_IMAGE_TILING_OPTIMAL, usage_for(format, usage), 0, &limits);
    return result == VK_SUCCESS ? std::optional(limits) : std::nullopt;
}

std::vector<std::int64_t> offered_formats(const Session& session) {
    std::vector<std::int64_t> formats;
    for (const VkFormat format : candidate_formats) {
        if (limits_for(session, format, 0)) formats.push_back(format);
    }
    return formats;
}

XrResult enumerate_formats(Host& host, XrSession handle, std::uint32_t capacity,
                           std::uint32_t* count, std::int64_t* items) {
    return give_list(offered_formats(host.session(handle)), capacity, count, items);
}

gpu::ImageDescription describe_images(const Session& session, const XrSwapchainCreateInfo& info) {
    require(std::ranges::count(offered_formats(session), info.format) != 0,
            XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED,
            "take a format from xrEnumerateSwapchainFormats");
    require(
        info.width > 0 && info.height > 0 && info.arraySize > 0 && info.mipCount > 0 &&
            info.mipCount <= static_cast<std::uint32_t>(std::bit_width(info.width | info.height)),
        XR_ERROR_VALIDATION_FAILURE, "a size or count is zero, or there are too many mip levels");
    require(info.sampleCount == 1 && info.faceCount == 1 &&
                (info.createFlags & XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT) == 0,
            XR_ERROR_FEATURE_UNSUPPORTED,
            "images must have one sample and one face, and be unprotected");
    const auto format = static_cast<VkFormat>(info.format);
    const auto limits = limits_for(session, format, info.usageFlags);
    const XrSwapchainUsageFlags wrong_attachment =
        gpu::aspects_of(format) == VK_IMAGE_ASPECT_COLOR_BIT
            ? XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
            : XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT;
    require(limits && (info.usageFlags & wrong_attachment) == 0, XR_ERROR_FEATURE_UNSUPPORTED,
            "that format cannot be used in those ways");
    require(info.width <= limits->maxExtent.width && info.height <= limits->maxExtent.height &&
                info.arraySize <= limits->maxArrayLayers,
            XR_ERROR_VALIDATION_FAILURE, "the images are larger than the GPU allows");
    const bool is_mutable = (info.usageFlags & XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT) != 0;
    return {.format = format,
            .size = {info.width, info.height},
            .usage = usage_for(format, info.usageFlags),
            .layers = info.arraySize,
            .levels = info.mipCount,
            .flags = is_mutable ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0};
}

XrResult create_swapchain(Host& host, XrSession handle, const XrSwapchainCreateInfo* info,
                          XrSwapchain* result) {
    Session& session = host.session(handle);
    const gpu::ImageDescription description = describe_images(session, checked(info));
    SwapchainObject swapchain{.is_static =
                                  (info->createFlags & XR_SWAPCHAIN_CREATE_STATIC_IMAGE_BIT) != 0};
    for (int i = 0; i < (swapchain.is_static ? 1 : 3); ++i) {
        swapchain.images.emplace_back(*session.device, description);
    }
    checked(result) = session.swapchains.add(host.new_id(), std::move(swapchain));
    return XR_SUCCESS;
}

XrResult destroy_swapchain(Host& host, XrSwapchain handle) {
    Session& session = host.session_even_if_lost();
    if (session.compositor) session.compositor->let_go_of_images();
    session.swapchains.remove(handle);
    return XR_SUCCESS;
}

XrResult enumerate_images(Host& host, XrSwapchain handle, std::uint32_t capacity,
                          std::uint32_t* count, XrSwapchainImageBaseHeader* items) {
    const auto& images = host.session().swapchains.at(handle).images;
    return give(images.size(), capacity, count, reinterpret_cast<XrSwapchainImageVulkanKHR*>(items),
                [&](auto& item, std::size_t i) { item.image = images[i].vk(); });
}

XrResult acquire_image(Host& host, XrSwapchain handle, const XrSwapchainImageAcquireInfo* info,
                       std::uint32_t* index) {
    check_if_given(info);
    Session& session = host.session();
    SwapchainObject& swapchain = session.swapchains.at(handle);
    if (session.is_begun) host.crash_if_due();
    const std::size_t count = swapchain.images.size();
    require(!swapchain.is_static || swapchain.acquisitions == 0, XR_ERROR_CALL_ORDER_INVALID,
            "a static swapchain's image can be acquired only once");
    require(swapchain.acquired.size() < count, XR_ERROR_CALL_ORDER_INVALID,
            "every image is acquired: wait for one and release it first");
    checked(index) = static_cast<std::uint32_t>(swapchain.acquisitions % count);
    // Not done at creation, since the queue is not the runtime's to use there.
    if (swapchain.acquisitions++ == 0) {
        session.device->run([&](VkCommandBuffer commands) {
            for (const gpu::Image& image : swapchain.images) {
                const VkFormat format = image.description().format;
                gpu::transition(commands, {image.vk(), format}, VK_IMAGE_LAYOUT_UNDEFINED,
                                gpu::attachment_layout(format));
            }
        });
    }
    swapchain.acquired.push_back(*index);
    return XR_SUCCESS;
}

// The compositor shares the program's queue, so its barriers are all the waiting there is.
XrResult wait_image(Host& host, XrSwapchain handle, const XrSwapchainImageWaitInfo* info) {
    checked(info);
    SwapchainObject& swapchain = host.session().swapchains.at(handle);
    require(!swapchain.acquired.empty() && !swapchain.is_waited, XR_ERROR_CALL_ORDER_INVALID,
            "wait once for each acquired image, after releasing the one before");
    swapchain.is_waited = true;
    return XR_SUCCESS;
}

XrResult release_image(Host& host, XrSwapchain handle, const XrSwapchainImageReleaseInfo* info) {
    check_if_given(info);
    SwapchainObject& swapchain = host.session().swapchains.at(handle);
    require(std::exchange(swapchain.is_waited, false), XR_ERROR_CALL_ORDER_INVALID,
            "acquire an image and wait for it before releasing it");
    swapchain.released = swapchain.acquired.front();
    swapchain.acquired.pop_front();
    return XR_SUCCESS;
}

}  // namespace

Functions swapchain_functions() {
    return {{VERGENCE_FUNCTION(xrEnumerateSwapchainFormats, enumerate_formats)},
            {VERGENCE_FUNCTION(xrCreateSwapchain, create_swapchain)},
            {VERGENCE_FUNCTION(xrDestroySwapchain, destroy_swapchain)},
            {VERGENCE_FUNCTION(xrEnumerateSwapchainImages, enumerate_images)},
            {VERGENCE_FUNCTION(xrAcquireSwapchainImage, acquire_image)},
            {VERGENCE_FUNCTION(xrWaitSwapchainImage, wait_image)},
            {VERGENCE_FUNCTION(xrReleaseSwapchainImage, release_image)}};
}

}  // namespace vergence::openxr_runtime
