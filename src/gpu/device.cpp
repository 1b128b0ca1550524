#include <vergence/gpu/device.hpp>

#include <algorithm>
#include <optional>

#include <vergence/gpu/commands.hpp>

#include "core/fail.hpp"
#include "gpu/allocator.hpp"
#include "gpu/enumerate.hpp"
#include "gpu/instance.hpp"

namespace vergence::gpu {
namespace {

std::optional<std::uint32_t> drawing_family(VkPhysicalDevice gpu) {
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families =
        enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, gpu);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        if ((families[family].queueFlags & needed) == needed) return family;
    }
    return std::nullopt;
}

bool has_extension(VkPhysicalDevice gpu, std::string_view name) {
    const auto offered =
        enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, gpu, nullptr);
    return std::ranges::any_of(offered,
                               [&](const auto& offer) { return offer.extensionName == name; });
}

// Higher is better, and zero will not do.
int merit(VkPhysicalDevice gpu) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(gpu, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !drawing_family(gpu)) return 0;
    if (!has_extension(gpu, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME)) return 0;
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 3;
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

VkPhysicalDevice choose_gpu(VkInstance instance, DeviceFactory& factory) {
    if (VkPhysicalDevice required = factory.required_gpu(instance)) {
        if (merit(required) > 0) return required;
        fail(ErrorCode::no_gpu,
             "the headset's GPU lacks Vulkan 1.3 or push descriptors; update its driver");
    }
    VkPhysicalDevice best = VK_NULL_HANDLE;
    int best_merit = 0;
    for (auto* gpu : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        if (merit(gpu) <= best_merit) continue;
        best = gpu;
        best_merit = merit(gpu);
    }
    if (best_merit == 0)
        fail(ErrorCode::no_gpu, "no GPU offers Vulkan 1.3 with push descriptors; {}",
             driver_advice);
    return best;
}

VkPhysicalDeviceFeatures choose_features(VkPhysicalDevice gpu) {
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(gpu, &offered);
    return {.multiDrawIndirect = offered.multiDrawIndirect,
            .drawIndirectFirstInstance = offered.drawIndirectFirstInstance,
            .depthClamp = offered.depthClamp,
            .samplerAnisotropy = offered.samplerAnisotropy,
            .shaderClipDistance = offered.shaderClipDistance};
}

// Zero unless an image with a layer for each view can set the shading rate.
VkExtent2D find_shading_rate_texel(VkPhysicalDevice gpu) {
    if (!has_extension(gpu, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME)) return {};
    VkPhysicalDeviceFragmentShadingRateFeaturesKHR offered{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &offered};
    vkGetPhysicalDeviceFeatures2(gpu, &features);
    VkPhysicalDeviceFragmentShadingRatePropertiesKHR limits{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &limits};
    vkGetPhysicalDeviceProperties2(gpu, &properties);
    const bool suits = offered.attachmentFragmentShadingRate == VK_TRUE &&
                       limits.layeredShadingRateAttachments == VK_TRUE;
    return suits ? limits.minFragmentShadingRateAttachmentTexelSize : VkExtent2D{};
}

}  // namespace

struct Device::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        allocator.reset();
        if (instance) vkDestroyDevice(handles.device, nullptr);
    }

    void finish_set_up(const Device& device) {
        vkGetPhysicalDeviceProperties(handles.physical_device, &properties);
        vkGetDeviceQueue(handles.device, handles.queue_family, handles.queue_index, &queue);
        allocator.emplace(device);
    }

    std::optional<Instance> instance;  // Absent for a borrowed device.
    DeviceHandles handles;
    VkQueue queue = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceFeatures features{};
    VkExtent2D shading_rate_texel{};
    std::optional<Allocator> allocator;
};

Device::Device(const DeviceOptions& options, DeviceFactory&& factory) : Device(options, factory) {}

Device::Device(const DeviceOptions& options, DeviceFactory& factory)
    : state_(std::make_unique<State>()) {
    DeviceHandles& made = state_->handles;
    made.instance = state_->instance.emplace(options, factory).vk();
    made.physical_device = choose_gpu(made.instance, factory);
    made.queue_family = *drawing_family(made.physical_device);
    state_->features = choose_features(made.physical_device);

    VkPhysicalDeviceMultiviewFeatures multiview{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES, .multiview = VK_TRUE};
    const VkPhysicalDeviceVulkan13Features features13{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = &multiview,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
        .maintenance4 = VK_TRUE};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = made.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    std::vector<const char*> extensions{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    if (!options.surface_extensions.empty()) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    VkPhysicalDeviceFragmentShadingRateFeaturesKHR shading_rate{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_FEATURES_KHR,
        .attachmentFragmentShadingRate = VK_TRUE};
    state_->shading_rate_texel = find_shading_rate_texel(made.physical_device);
    if (state_->shading_rate_texel.width > 0) {
        extensions.push_back(VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME);
        multiview.pNext = &shading_rate;
    }
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features13,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
        .pEnabledFeatures = &state_->features};
    check(factory.create_device(made.physical_device, info, &made.device), "opening the GPU");
    state_->finish_set_up(*this);
}

Device::Device(const DeviceHandles& borrowed) : state_(std::make_unique<State>()) {
    state_->handles = borrowed;
    state_->finish_set_up(*this);
}

Device::~Device() = default;

const DeviceHandles& Device::handles() const {
    return state_->handles;
}

VkQueue Device::queue() const {
    return state_->queue;
}

const VkPhysicalDeviceProperties& Device::properties() const {
    return state_->properties;
}

const VkPhysicalDeviceFeatures& Device::features() const {
    return state_->features;
}

VkExtent2D Device::shading_rate_texel() const {
    return state_->shading_rate_texel;
}

Allocator& Device::allocator() const {
    return *state_->allocator;
}

std::uint64_t Device::allocated_bytes() const {
    return state_->allocator->allocated_bytes();
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) const {
    Commands commands(*this);
    record(commands.begin());
    commands.submit();
    commands.wait();
}

void Device::wait_idle() const {
    check(vkQueueWaitIdle(state_->queue), "waiting for it");
}

}  // namespace vergence::gpu
