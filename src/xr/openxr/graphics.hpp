// All that the OpenXR backend needs to know of a graphics API.
#pragma once

#include <vergence/xr/interop/opengl.hpp>
#include <vergence/xr/interop/vulkan.hpp>

#include "xr/openxr/instance.hpp"

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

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

/// Zero if there is none.
inline std::int64_t first_of(const std::vector<std::int64_t>& offered,
                             std::initializer_list<std::int64_t> usable) {
    const auto found = std::ranges::find_first_of(offered, usable);
    return found == offered.end() ? 0 : *found;
}

/// Of a swapchain whose images are described by structures like `blank`.
template <class Described>
std::vector<Described> list_images(XrSwapchain swapchain, const Described& blank) {
    return enumerate(
        "listing images", blank, [&](std::uint32_t capacity, std::uint32_t* count, void* images) {
            return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                              static_cast<XrSwapchainImageBaseHeader*>(images));
        });
}

std::unique_ptr<Graphics> open_opengl(const Instance& instance, OpenGlBinding& binding,
                                      const Log& log);
std::unique_ptr<Graphics> open_vulkan(const Instance& instance, VulkanBinding& binding,
                                      const Log& log);

}  // namespace vergence::openxr
