// Data on its way into new buffers and images.
#pragma once

#include <vergence/gpu/buffer.hpp>
#include <vergence/gpu/image.hpp>

namespace vergence::render {

/// An image of four-byte texels that shaders read.
struct SampledImage {
    gpu::Image image;
    gpu::Owned<VkImageView> view;
};

/// Filled on any thread, and then recorded on the frame's.
class Staging {
public:
    explicit Staging(const gpu::Device& device) : device_(&device) {}

    /// Makes `buffer`, and returns where to write what it will hold.
    std::byte* make(gpu::Buffer& buffer, VkDeviceSize size, VkBufferUsageFlags usage);
    /// Makes `image`, and returns where to write its first `given_levels`, each with all its
    /// layers. The other levels are filtered down from those. Six layers make a cube.
    std::byte* make(SampledImage& image, gpu::ImageDescription description,
                    std::uint32_t given_levels = 1);

    void record(VkCommandBuffer commands) const;

private:
    struct Copy {
        gpu::Buffer source;
        VkBuffer buffer = VK_NULL_HANDLE;
        const gpu::Image* image = nullptr;
        std::uint32_t given_levels = 0;
    };

    Copy& add_copy(VkDeviceSize size);
    static void record_image(VkCommandBuffer commands, const Copy& copy);

    const gpu::Device* device_;
    std::vector<Copy> copies_;
};

}  // namespace vergence::render
