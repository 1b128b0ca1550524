#pragma once

#include "xr/openxr/graphics.hpp"

namespace vergence::openxr {

class Swapchain {
public:
    Swapchain(XrSession session, const Graphics& graphics, std::int64_t format,
              XrSwapchainUsageFlags usage, PixelSize size, std::uint32_t layers = 1);

    /// Waits until the image can be written. If the last one was not released, that is it again.
    NativeImage acquire();
    void release();

    PixelSize size() const { return size_; }
    XrSwapchainSubImage part(PixelSize size, std::uint32_t left = 0, std::uint32_t layer = 0) const;

private:
    Owned<XrSwapchain> handle_;
    PixelSize size_;
    std::vector<NativeImage> images_;
    std::optional<std::uint32_t> held_;
};

}  // namespace vergence::openxr
