// All that the OpenXR backend needs to know of a graphics API.
#pragma once

#include <vergence/xr/interop/vulkan.hpp>

#include "xr/openxr/instance.hpp"

namespace vergence::openxr {

/// Zero where nothing suitable is on offer.
struct Formats {
    std::int64_t color = 0;
    std::int64_t depth = 0;
    std::int64_t layer = 0;  ///< 8-bit sRGB.
};

/// Keeps the host's binding open for as long as it lives.
class Graphics {
public:
    virtual ~Graphics() = default;

    /// The structure that goes into `XrSessionCreateInfo`.
    virtual const void* session_binding() const = 0;
    /// `offered` is in the runtime's order of preference.
    virtual Formats choose_formats(const std::vector<std::int64_t>& offered) const = 0;
    virtual std::vector<NativeImage> images_of(XrSwapchain swapchain) const = 0;
    virtual void upload(const Image& picture, NativeImage image, std::int64_t format) = 0;
    /// Waits until neither the host nor an upload uses the runtime's images.
    virtual void finish_work() noexcept = 0;
};

inline constexpr const char* vulkan_extension = "XR_KHR_vulkan_enable2";

std::unique_ptr<Graphics> open_vulkan(const Instance& instance, VulkanBinding& binding,
                                      const Log& log);

}  // namespace vergence::openxr
