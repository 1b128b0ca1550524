// A program that calls OpenXR itself, so that it can break the rules.
#pragma once

#include <vulkan/vulkan_core.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#include "fixture.hpp"

namespace vergence::test {

class RawProgram : public SimulatedRun {
public:
    /// Gets as far as a system.
    explicit RawProgram(const std::string& steps = "", RuntimeSettings chosen = {});
    RawProgram(const RawProgram&) = delete;
    RawProgram& operator=(const RawProgram&) = delete;
    ~RawProgram();

    XrResult create_session();
    XrResult begin_session() const;
    /// Does the above in good order, and makes a space and a swapchain of 8 by 8.
    void start();
    /// Empties the queue and returns the session's states that were in it.
    std::vector<XrSessionState> poll() const;
    XrFrameState begin_frame();
    XrResult end_frame(const void* layer = nullptr) const;
    void draw(XrSwapchain target) const;
    XrSwapchain make_swapchain(VkFormat format) const;
    XrPath path(const char* text) const;

    XrInstance instance = XR_NULL_HANDLE;
    XrSystemId system = XR_NULL_SYSTEM_ID;
    XrSession session = XR_NULL_HANDLE;
    XrSpace stage = XR_NULL_HANDLE;
    XrSwapchain swapchain = XR_NULL_HANDLE;
    XrTime time = 0;

private:
    gpu::Device device_;
};

}  // namespace vergence::test
