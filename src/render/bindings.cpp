#include "render/bindings.hpp"

namespace vergence::render {
namespace {

std::vector<VkDescriptorType> binding_types() {
    std::vector types{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
    types.resize(binding::shadow_map, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    types.resize(binding::count, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    types[binding::instances] = types[binding::materials] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    return types;
}

}  // namespace

Bindings::Bindings(const gpu::Device& device)
    : layout_(device, VK_PIPELINE_BIND_POINT_GRAPHICS, binding_types()) {}

void Bindings::set(std::uint32_t binding, const BufferRange& range) {
    BufferRange& held = resources_[binding].buffer;
    if (held.buffer == range.buffer && held.offset == range.offset && held.range == range.range)
        return;
    held = range;
    changed_ |= 1U << binding;
}

void Bindings::set(std::uint32_t binding, VkBufferView texels) {
    if (std::exchange(resources_[binding].texels, texels) != texels) changed_ |= 1U << binding;
}

void Bindings::set(std::uint32_t binding, VkImageView view, VkSampler sampler) {
    VkDescriptorImageInfo& held = resources_[binding].image;
    if (held.imageView == view && held.sampler == sampler) return;
    held = {sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    changed_ |= 1U << binding;
}

}  // namespace vergence::render
