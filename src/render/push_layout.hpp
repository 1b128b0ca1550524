// A pipeline layout with one set of pushed descriptors, which spares us pools and their lifetimes.
#pragma once

#include <span>

#include <vergence/gpu/owned.hpp>

namespace vergence::render {

/// Whichever of these the binding's type asks for.
struct Resource {
    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{};
    VkBufferView texels = VK_NULL_HANDLE;
};

class PushLayout {
public:
    static constexpr std::size_t max_bindings = 16;

    /// `types` are those of bindings 0, 1, 2 and so on.
    PushLayout(const gpu::Device& device, VkPipelineBindPoint point,
               std::vector<VkDescriptorType> types);

    VkPipelineLayout vk() const { return layout_.get(); }

    /// Pushes the resources whose bits are set in `which`.
    void push(VkCommandBuffer commands, std::span<const Resource> resources,
              std::uint32_t which = ~0U) const;

    template <class Constants>
    void push_constants(VkCommandBuffer commands, const Constants& constants) const {
        static_assert(sizeof(Constants) <= constants_size);
        vkCmdPushConstants(commands, vk(), stages_, 0, sizeof(constants), &constants);
    }

private:
    static constexpr std::uint32_t constants_size = 96;

    VkPipelineBindPoint point_;
    VkShaderStageFlags stages_;
    std::vector<VkDescriptorType> types_;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors_;
    gpu::Owned<VkDescriptorSetLayout> set_layout_;
    gpu::Owned<VkPipelineLayout> layout_;
};

}  // namespace vergence::render
