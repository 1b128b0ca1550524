#include "gpu/instance.hpp"

#include <atomic>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"

namespace vergence::gpu {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                           VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                           const VkDebugUtilsMessengerCallbackDataEXT* data,
                                           void* log) {
    static_cast<const Log*>(log)->error(fmt::format("Vulkan validation: {}", data->pMessage));
    return VK_FALSE;
}

template <class Function>
Function instance_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

// The last instance to go unloads the drivers, and NVIDIA's can be loaded only about 30 times on
// Linux. So a program that starts its GPU again gets an instance that is never destroyed.
void keep_drivers_from_second_start() {
    static std::atomic<int> starts = 0;
    static VkInstance kept = VK_NULL_HANDLE;
    const VkInstanceCreateInfo bare{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    if (++starts == 2) vkCreateInstance(&bare, nullptr, &kept);
}

}  // namespace

Instance::Instance(const DeviceOptions& options, DeviceFactory& factory) : log_(options.log) {
    const bool validate =
        options.validate || platform::environment_variable("VERGENCE_VALIDATE") == "1";
    std::vector<const char*> extensions;
    extensions.reserve(options.surface_extensions.size() + 2);
    for (const std::string& name : options.surface_extensions) extensions.push_back(name.c_str());
    if (validate) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronization};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = options.application_name.c_str(),
                                        .pEngineName = "Vergence",
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkResult result = factory.create_instance(
        {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
         .pNext = validate ? &checks : nullptr,
         .pApplicationInfo = &application,
         .enabledLayerCount = validate ? 1U : 0U,
         .ppEnabledLayerNames = &layer,
         .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
         .ppEnabledExtensionNames = extensions.data()},
        &instance_);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        fail(ErrorCode::no_gpu, "the Vulkan validation layer was asked for, but is not installed");
    }
    if (result != VK_SUCCESS) {
        fail(ErrorCode::no_gpu, "no Vulkan driver could be started (VkResult {}); {}",
             static_cast<int>(result), driver_advice);
    }
    keep_drivers_from_second_start();
    if (!validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = log_message,
        .pUserData = &log_};
    const auto create = instance_function<PFN_vkCreateDebugUtilsMessengerEXT>(
        instance_, "vkCreateDebugUtilsMessengerEXT");
    check(create(instance_, &messenger, nullptr, &messenger_), "starting validation");
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        instance_function<PFN_vkDestroyDebugUtilsMessengerEXT>(
            instance_, "vkDestroyDebugUtilsMessengerEXT")(instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
}

}  // namespace vergence::gpu
