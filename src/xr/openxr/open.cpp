#include <vergence/xr/openxr.hpp>

#include <utility>

#include <vergence/core/platform.hpp>

#include "xr/openxr/session.hpp"
#include "xr/shared_device.hpp"

namespace vergence {

std::unique_ptr<Runtime> open_openxr(RuntimeOptions options, GraphicsBinding& graphics) {
    // The loader has no other switch, and prints several lines for each try that finds no runtime.
    platform::set_environment_default("XR_LOADER_DEBUG", "none");

    // The instance is kept while only the headset is missing, so that the runtime stays up.
    const auto kept = std::make_shared<std::optional<openxr::Instance>>();
    auto* opengl = dynamic_cast<OpenGlBinding*>(&graphics);
    VulkanBinding* vulkan = opengl != nullptr ? nullptr : &as_vulkan(graphics);
    const char* extension = opengl != nullptr ? XR_KHR_OPENGL_ENABLE_EXTENSION_NAME
                                              : XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME;
    const auto connect = [=](const RuntimeOptions& wanted, RuntimeInfo& info) {
        auto instance = std::exchange(*kept, std::nullopt);
        if (!instance) instance.emplace(wanted, extension);
        try {
            instance->find_headset();
        } catch (const Error& error) {
            if (error.code() == ErrorCode::no_headset) *kept = std::move(instance);
            throw;
        }
        const auto open_graphics = [&](const openxr::Instance& found) {
            return opengl != nullptr ? open_opengl(found, *opengl, wanted.log)
                                     : open_vulkan(found, *vulkan, wanted.log);
        };
        info = {};
        return std::make_unique<openxr::Session>(std::move(*instance), open_graphics, wanted, info);
    };
    return open_connected("openxr", std::move(options), graphics, connect);
}

}  // namespace vergence
