#pragma once

#include <cstdint>
#include <vector>

namespace vergence::gpu {

/// Vulkan's two-call idiom: `enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)`.
template <class T, class Function, class... Arguments>
std::vector<T> enumerate(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<T> items(count);
    function(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

}  // namespace vergence::gpu
