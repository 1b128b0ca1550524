#include "render/kernels.hpp"

#include "shaders/kernels.hpp"

namespace vergence::render {
namespace {

constexpr VkDescriptorType uniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
constexpr VkDescriptorType texels = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

std::vector<VkDescriptorType> select_bindings() {
    return {uniform, texels,  storage, storage, storage,
            storage, storage, storage, storage, storage};
}

}  // namespace

Kernels::Kernels(const gpu::Device& device)
    : scatter(device, {shaders::scatter_code}, {storage, storage, storage}),
      place(device, {shaders::place_code}, {storage, storage, storage, storage}),
      select(device, {shaders::select_code}, select_bindings()),
      reveal(device, {shaders::reveal_code}, select_bindings()),
      pyramid_from_depth(device, {shaders::pyramid_from_depth_code}, {storage, sampled}),
      pyramid_from_samples(device, {shaders::pyramid_from_samples_code}, {storage, sampled}),
      pyramid_shrink(device, {shaders::pyramid_shrink_code}, {storage}) {}

void Kernels::build_all() {
    for (ComputeKernel* kernel : {&scatter, &place, &select, &reveal, &pyramid_from_depth,
                                  &pyramid_from_samples, &pyramid_shrink})
        kernel->build();
}

}  // namespace vergence::render
