#include "xr/openxr/swapchain.hpp"

#include "core/fail.hpp"

namespace vergence::openxr {

Swapchain::Swapchain(XrSession session, const Graphics& graphics, std::int64_t format,
                     XrSwapchainUsageFlags usage, PixelSize size, std::uint32_t layers)
    : handle_(create("making a swapchain", xrCreateSwapchain, xrDestroySwapchain, session,
                     XrSwapchainCreateInfo{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                           .usageFlags = usage | XR_SWAPCHAIN_USAGE_SAMPLED_BIT,
                                           .format = format,
                                           .sampleCount = 1,
                                           .width = size.width,
                                           .height = size.height,
                                           .faceCount = 1,
                                           .arraySize = layers,
                                           .mipCount = 1})),
      size_(size),
      images_(graphics.images_of(handle_.get())) {}

NativeImage Swapchain::acquire() {
    if (held_) return images_.at(*held_);
    std::uint32_t index = 0;
    const XrSwapchainImageAcquireInfo info{XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    check(xrAcquireSwapchainImage(handle_.get(), &info, &index), "acquiring an image");

    constexpr int patience_seconds = 10;
    const XrSwapchainImageWaitInfo wait{.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO,
                                        .timeout = 1'000'000'000};
    for (int waited = 0; waited < patience_seconds; ++waited) {
        if (check(xrWaitSwapchainImage(handle_.get(), &wait), "waiting for an image") !=
            XR_TIMEOUT_EXPIRED) {
            held_ = index;
            return images_.at(index);
        }
    }
    fail(ErrorCode::no_runtime, "the OpenXR runtime has held an image for {} s", patience_seconds);
}

void Swapchain::release() {
    held_.reset();
    const XrSwapchainImageReleaseInfo info{XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    check(xrReleaseSwapchainImage(handle_.get(), &info), "releasing an image");
}

XrSwapchainSubImage Swapchain::part(PixelSize size, std::uint32_t left, std::uint32_t layer) const {
    const XrExtent2Di extent{static_cast<std::int32_t>(size.width),
                             static_cast<std::int32_t>(size.height)};
    return {handle_.get(), {{static_cast<std::int32_t>(left), 0}, extent}, layer};
}

}  // namespace vergence::openxr
