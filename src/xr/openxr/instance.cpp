#include "xr/openxr/instance.hpp"

#include "core/fail.hpp"
#include "xr/profiles.hpp"

namespace vergence::openxr {
namespace {

constexpr std::array useful_extensions{
    XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME,
    XR_KHR_VISIBILITY_MASK_EXTENSION_NAME,
    XR_EXT_LOCAL_FLOOR_EXTENSION_NAME,
    XR_EXT_HAND_TRACKING_EXTENSION_NAME,
    XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME,
    XR_EXT_UUID_EXTENSION_NAME,
    XR_EXT_RENDER_MODEL_EXTENSION_NAME,
    XR_EXT_INTERACTION_RENDER_MODEL_EXTENSION_NAME,
    XR_MSFT_CONTROLLER_MODEL_EXTENSION_NAME,
    XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME,
    XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME,
};

std::vector<std::string> offered_extensions() {
    std::uint32_t count = 0;
    const XrResult result = xrEnumerateInstanceExtensionProperties(nullptr, 0, &count, nullptr);
    if (XR_FAILED(result)) {
        fail(
            ErrorCode::no_runtime,
            "no OpenXR runtime is active ({}); install one, such as Monado or SteamVR, and make it "
            "the active one or set XR_RUNTIME_JSON to its manifest",
            result_name(result));
    }
    std::vector<std::string> names;
    for (const auto& extension :
         enumerate("listing extensions", XrExtensionProperties{XR_TYPE_EXTENSION_PROPERTIES},
                   xrEnumerateInstanceExtensionProperties, nullptr)) {
        names.emplace_back(extension.extensionName);
    }
    return names;
}

std::vector<std::string> choose_extensions(const RuntimeOptions& options, const char* graphics) {
    const auto offered = offered_extensions();
    if (!lists(offered, graphics)) {
        fail(ErrorCode::no_runtime,
             "the active OpenXR runtime lacks {}; update it or choose another", graphics);
    }
    std::vector<std::string> chosen{graphics};
    const auto add = [&](std::string_view name) {
        if (lists(offered, name) && !lists(chosen, name)) chosen.emplace_back(name);
    };
    if (options.depth) add(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME);
    for (const char* name : useful_extensions) add(name);
    for (const ControllerProfile& profile : controller_profiles()) add(profile.extension);
    if (options.view_configuration == ViewConfiguration::quad)
        add(XR_VARJO_QUAD_VIEWS_EXTENSION_NAME);
    for (const std::string& name : options.extensions) add(name);
    return chosen;
}

}  // namespace

Instance::Instance(const RuntimeOptions& options, const char* graphics_extension)
    : extensions_(choose_extensions(options, graphics_extension)) {
    std::vector<const char*> names;
    names.reserve(extensions_.size());
    for (const std::string& name : extensions_) names.push_back(name.c_str());
    XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                              .applicationInfo = {.apiVersion = XR_MAKE_VERSION(1, 0, 0)},
                              .enabledExtensionCount = count_of(names),
                              .enabledExtensionNames = names.data()};
    copy_name(options.name.empty() ? "Vergence" : options.name,
              info.applicationInfo.applicationName);
    copy_name("Vergence", info.applicationInfo.engineName);

    XrInstance instance = XR_NULL_HANDLE;
    if (const XrResult result = xrCreateInstance(&info, &instance); XR_FAILED(result)) {
        fail(ErrorCode::no_runtime,
             "the OpenXR runtime is installed but did not start ({}); start its service, such as "
             "monado-service or SteamVR",
             result_name(result));
    }
    handle_ = {instance, {xrDestroyInstance}};

    XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
    check(xrGetInstanceProperties(instance, &properties), "asking for its name");
    const XrVersion version = properties.runtimeVersion;
    runtime_name_ = fmt::format("{} {}.{}.{}", properties.runtimeName, XR_VERSION_MAJOR(version),
                                XR_VERSION_MINOR(version), XR_VERSION_PATCH(version));
}

void Instance::find_headset() {
    XrResult reason = XR_SUCCESS;
    for (const XrFormFactor form :
         {XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY, XR_FORM_FACTOR_HANDHELD_DISPLAY}) {
        const XrSystemGetInfo info{.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = form};
        reason = xrGetSystem(get(), &info, &system_);
        if (is_accepted(reason, "looking for a headset")) return;
        if (reason != XR_ERROR_FORM_FACTOR_UNSUPPORTED) break;
    }
    fail(ErrorCode::no_headset, "{} finds no headset ({}); plug it in and switch it on",
         runtime_name_, result_name(reason));
}

PFN_xrVoidFunction Instance::function(const char* name) const {
    PFN_xrVoidFunction found = nullptr;
    check(xrGetInstanceProcAddr(get(), name, &found), fmt::format("looking up {}", name).c_str());
    return found;
}

XrSystemProperties Instance::system_properties(void* extension_properties) const {
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, extension_properties};
    check(xrGetSystemProperties(get(), system_, &properties), "describing the headset");
    return properties;
}

XrPath Instance::path(const std::string& text) const {
    XrPath made = XR_NULL_PATH;
    const XrResult result = xrStringToPath(get(), text.c_str(), &made);
    if (result == XR_ERROR_PATH_FORMAT_INVALID) return XR_NULL_PATH;
    check(result, "making a path");
    return made;
}

std::string Instance::text(XrPath path) const {
    if (path == XR_NULL_PATH) return {};
    return enumerate("reading a path", '\0', xrPathToString, get(), path).data();
}

}  // namespace vergence::openxr
