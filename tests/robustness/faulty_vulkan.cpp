#include "faulty_vulkan.hpp"

#include <map>
#include <mutex>

#include <vulkan/vulkan.h>

#include <vergence/core/platform.hpp>

namespace vergence::test {

FaultyVulkan& vulkan() {
    static FaultyVulkan state;
    return state;
}

}  // namespace vergence::test

namespace {

using vergence::test::vulkan;

#define DRIVER(function)                                                \
    [] {                                                                \
        static const auto real = reinterpret_cast<PFN_##function>(      \
            vergence::platform::library_function("vulkan", #function)); \
        return real;                                                    \
    }()

template <class Function, class... Arguments>
VkResult unless_out_of_memory(Function function, Arguments... arguments) {
    if (vulkan().calls_until_no_memory-- == 0) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return function(arguments...);
}

VkResult counted(VkResult result) {
    if (result == VK_SUCCESS) ++vulkan().objects;
    return result;
}

VkResult unless_lost(VkResult result) {
    return vulkan().is_lost ? VK_ERROR_DEVICE_LOST : result;
}

std::mutex sizes_mutex;
std::map<VkDeviceMemory, std::int64_t> sizes;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the names are Vulkan's.
#define DESTROYER(Name)                                                                         \
    void vkDestroy##Name(VkDevice device, Vk##Name object, const VkAllocationCallbacks* host) { \
        if (object != VK_NULL_HANDLE) --vulkan().objects;                                       \
        DRIVER(vkDestroy##Name)(device, object, host);                                          \
    }

#define OBJECT(Name)                                                                            \
    VkResult vkCreate##Name(VkDevice device, const Vk##Name##CreateInfo* info,                  \
                            const VkAllocationCallbacks* host, Vk##Name* made) {                \
        return counted(unless_out_of_memory(DRIVER(vkCreate##Name), device, info, host, made)); \
    }                                                                                           \
    DESTROYER(Name)

#define PIPELINE(Kind)                                                                         \
    VkResult vkCreate##Kind##Pipelines(VkDevice device, VkPipelineCache cache, uint32_t count, \
                                       const Vk##Kind##PipelineCreateInfo* info,               \
                                       const VkAllocationCallbacks* host, VkPipeline* made) {  \
        return counted(unless_out_of_memory(DRIVER(vkCreate##Kind##Pipelines), device, cache,  \
                                            count, info, host, made));                         \
    }

OBJECT(Buffer)
OBJECT(CommandPool)
OBJECT(DescriptorSetLayout)
OBJECT(Fence)
OBJECT(Image)
OBJECT(ImageView)
OBJECT(PipelineCache)
OBJECT(PipelineLayout)
OBJECT(QueryPool)
OBJECT(Sampler)
OBJECT(Semaphore)
OBJECT(ShaderModule)
PIPELINE(Compute)
PIPELINE(Graphics)
DESTROYER(Pipeline)

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                          const VkAllocationCallbacks* host, VkDeviceMemory* made) {
    const std::scoped_lock lock(sizes_mutex);
    const auto size = static_cast<std::int64_t>(info->allocationSize);
    if (size > vulkan().capacity - vulkan().bytes) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkResult result =
        unless_out_of_memory(DRIVER(vkAllocateMemory), device, info, host, made);
    if (result == VK_SUCCESS) vulkan().bytes += sizes[*made] = size;
    return counted(result);
}

void vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* host) {
    const std::scoped_lock lock(sizes_mutex);
    vulkan().bytes -= sizes.extract(memory).mapped();
    --vulkan().objects;
    DRIVER(vkFreeMemory)(device, memory, host);
}

VkResult vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                     VkMemoryMapFlags flags, void** mapped) {
    return unless_out_of_memory(DRIVER(vkMapMemory), device, memory, offset, size, flags, mapped);
}

VkResult vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                            VkDeviceSize offset) {
    return unless_out_of_memory(DRIVER(vkBindBufferMemory), device, buffer, memory, offset);
}

VkResult vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory,
                           VkDeviceSize offset) {
    return unless_out_of_memory(DRIVER(vkBindImageMemory), device, image, memory, offset);
}

VkResult vkAllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo* info,
                                  VkCommandBuffer* made) {
    return unless_out_of_memory(DRIVER(vkAllocateCommandBuffers), device, info, made);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
    if (vulkan().submissions_until_loss-- == 0) vulkan().is_lost = true;
    if (vulkan().is_lost) return VK_ERROR_DEVICE_LOST;
    return unless_out_of_memory(DRIVER(vkQueueSubmit), queue, count, work, fence);
}

VkResult vkWaitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                         uint64_t timeout) {
    return unless_lost(DRIVER(vkWaitForFences)(device, count, fences, all, timeout));
}

VkResult vkQueueWaitIdle(VkQueue queue) {
    return unless_lost(DRIVER(vkQueueWaitIdle)(queue));
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks* host) {
    vulkan().is_lost = false;
    DRIVER(vkDestroyDevice)(device, host);
}
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
