// XR_KHR_vulkan_enable and XR_KHR_vulkan_enable2. Only a window needs any Vulkan extension.
#include <fmt/format.h>

#include "gpu/enumerate.hpp"
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

std::vector<std::string> instance_extensions(const Host& host) {
    return host.window ? host.window->surface_extensions() : std::vector<std::string>();
}

std::vector<std::string> device_extensions(const Host& host) {
    if (!host.window) return {};
    return {VK_KHR_SWAPCHAIN_EXTENSION_NAME};
}

template <auto Needed>
XrResult get_vulkan_extensions(Host& host, XrInstance handle, XrSystemId id, std::uint32_t capacity,
                               std::uint32_t* count, char* buffer) {
    host.system(handle, id);
    return give_text(fmt::format("{}", fmt::join(Needed(host), " ")), capacity, count, buffer);
}

// Calls `create` with a copy of `info` that also enables `needed`.
template <class Info, class Create>
VkResult create_with(Info info, const std::vector<std::string>& needed, Create create) {
    std::vector<const char*> names(info.ppEnabledExtensionNames,
                                   info.ppEnabledExtensionNames + info.enabledExtensionCount);
    for (const std::string& name : needed) {
        if (std::find(names.begin(), names.end(), name) == names.end())
            names.push_back(name.c_str());
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
    info.ppEnabledExtensionNames = names.data();
    return create(&info);
}

XrResult get_graphics_requirements(Host& host, XrInstance handle, XrSystemId id,
                                   XrGraphicsRequirementsVulkanKHR* requirements) {
    checked(requirements).minApiVersionSupported = XR_MAKE_VERSION(1, 0, 0);
    requirements->maxApiVersionSupported = XR_MAKE_VERSION(1, 1023, 0);
    host.system(handle, id).knows_graphics_requirements = true;
    return XR_SUCCESS;
}

// A discrete GPU if there is one, and a software one only if there is no other.
XrResult get_graphics_device(Host& host, XrInstance handle, XrSystemId id, VkInstance vulkan,
                             VkPhysicalDevice* device) {
    Instance& instance = host.system(handle, id);
    require(vulkan != VK_NULL_HANDLE, XR_ERROR_VALIDATION_FAILURE, "the Vulkan instance is null");
    const auto gpus = gpu::enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, vulkan);
    if (gpus.empty()) throw Error(ErrorCode::no_gpu, "Vulkan has no device");
    instance.vulkan_instance = vulkan;
    instance.gpu = std::ranges::max(gpus, {}, [](VkPhysicalDevice gpu) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(gpu, &properties);
        return std::pair(properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                         properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
    });
    checked(device) = instance.gpu;
    return XR_SUCCESS;
}

XrResult get_graphics_device2(Host& host, XrInstance handle,
                              const XrVulkanGraphicsDeviceGetInfoKHR* info,
                              VkPhysicalDevice* device) {
    const XrVulkanGraphicsDeviceGetInfoKHR& asked = checked(info);
    return get_graphics_device(host, handle, asked.systemId, asked.vulkanInstance, device);
}

XrResult create_vulkan_instance(Host& host, XrInstance handle,
                                const XrVulkanInstanceCreateInfoKHR* info, VkInstance* vulkan,
                                VkResult* result) {
    host.system(handle, checked(info).systemId);
    require(info->pfnGetInstanceProcAddr != nullptr, XR_ERROR_VALIDATION_FAILURE,
            "pfnGetInstanceProcAddr is null");
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(
        info->pfnGetInstanceProcAddr(nullptr, "vkCreateInstance"));
    checked(result) = create_with(
        checked(info->vulkanCreateInfo), instance_extensions(host),
        [&](const auto* full) { return create(full, info->vulkanAllocator, &checked(vulkan)); });
    return XR_SUCCESS;
}

XrResult create_vulkan_device(Host& host, XrInstance handle,
                              const XrVulkanDeviceCreateInfoKHR* info, VkDevice* device,
                              VkResult* result) {
    const Instance& instance = host.system(handle, checked(info).systemId);
    require(instance.gpu != VK_NULL_HANDLE && instance.gpu == info->vulkanPhysicalDevice,
            XR_ERROR_HANDLE_INVALID,
            "use the physical device that xrGetVulkanGraphicsDevice2KHR names");
    require(info->pfnGetInstanceProcAddr != nullptr, XR_ERROR_VALIDATION_FAILURE,
            "pfnGetInstanceProcAddr is null");
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        info->pfnGetInstanceProcAddr(instance.vulkan_instance, "vkCreateDevice"));
    checked(result) = create_with(
        checked(info->vulkanCreateInfo), device_extensions(host), [&](const auto* full) {
            return create(instance.gpu, full, info->vulkanAllocator, &checked(device));
        });
    return XR_SUCCESS;
}

}  // namespace

Functions vulkan_functions() {
    const char* first = XR_KHR_VULKAN_ENABLE_EXTENSION_NAME;
    const char* second = XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME;
    return {
        {VERGENCE_FUNCTION(xrGetVulkanInstanceExtensionsKHR,
                           get_vulkan_extensions<instance_extensions>),
         first},
        {VERGENCE_FUNCTION(xrGetVulkanDeviceExtensionsKHR,
                           get_vulkan_extensions<device_extensions>),
         first},
        {VERGENCE_FUNCTION(xrGetVulkanGraphicsRequirementsKHR, get_graphics_requirements), first},
        {VERGENCE_FUNCTION(xrGetVulkanGraphicsDeviceKHR, get_graphics_device), first},
        {VERGENCE_FUNCTION(xrGetVulkanGraphicsRequirements2KHR, get_graphics_requirements), second},
        {VERGENCE_FUNCTION(xrGetVulkanGraphicsDevice2KHR, get_graphics_device2), second},
        {VERGENCE_FUNCTION(xrCreateVulkanInstanceKHR, create_vulkan_instance), second},
        {VERGENCE_FUNCTION(xrCreateVulkanDeviceKHR, create_vulkan_device), second}};
}

}  // namespace vergence::openxr_runtime
