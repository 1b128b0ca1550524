#include "openvr/runtime/textures.hpp"

#include <cmath>

#include <GL/glcorearb.h>
#include <openvr.h>

#include <vergence/gpu/target_images.hpp>

#include "openvr/runtime/host.hpp"
#include "xr/native_context.hpp"

namespace vergence::test::steam {
namespace {

// `left` is where the layer starts in `whole`, and `width` is a layer's.
template <class Texel>
BasicImage<Texel> cut_out(const BasicImage<Texel>& whole, std::uint32_t left, std::uint32_t width,
                          const VRTextureBounds_t& bounds) {
    const auto across = [&](float share) {
        return static_cast<std::uint32_t>(std::lround(share * width));
    };
    auto part = BasicImage<Texel>::filled(across(bounds.uMax) - across(bounds.uMin), whole.height);
    for (std::uint32_t y = 0; y < part.height; ++y) {
        std::copy_n(&whole.at(left + across(bounds.uMin), y), part.width, &part.at(0, y));
    }
    return part;
}

// The validation layer sees whether it came in the right layout.
template <class Read>
auto read_vulkan(const Submitted& texture, Read read) {
    const auto& data = *static_cast<const vr::VRVulkanTextureArrayData_t*>(texture.handle);
    const bool is_array = (texture.flags & vr::Submit_VulkanTextureWithArrayData) != 0;
    const gpu::Device device(
        {data.m_pInstance, data.m_pPhysicalDevice, data.m_pDevice, data.m_nQueueFamilyIndex});
    const gpu::ImageRange range{gpu::from_native(data.m_nImage),
                                static_cast<VkFormat>(data.m_nFormat)};
    const VkImageLayout resting = gpu::attachment_layout(range.format);
    device.run([&](VkCommandBuffer commands) {
        gpu::transition(commands, range, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, resting);
    });
    const TargetShape shape{
        TargetLayout::layered, {data.m_nWidth, data.m_nHeight}, is_array ? data.m_unArraySize : 1};
    const auto whole = read(
        device, ViewTargets{shape, range.format, range.format, {data.m_nImage}, {data.m_nImage}});
    device.run([&](VkCommandBuffer commands) {
        gpu::transition(commands, range, resting, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    });
    return cut_out(whole, is_array ? data.m_unArrayIndex * data.m_nWidth : 0, data.m_nWidth,
                   texture.bounds);
}

template <class Texel>
BasicImage<Texel> read_opengl(const Submitted& texture, GLenum format, GLenum type) {
    const auto name = static_cast<GLuint>(reinterpret_cast<std::uintptr_t>(texture.handle));
    const auto property = [&](GLenum which) {
        GLint value = 0;
        gl_function<PFNGLGETTEXTURELEVELPARAMETERIVPROC>("glGetTextureLevelParameteriv")(
            name, 0, which, &value);
        return static_cast<std::uint32_t>(value);
    };
    const bool is_array = (texture.flags & vr::Submit_GlArrayTexture) != 0;
    host().require(is_array == (property(GL_TEXTURE_DEPTH) > 1),
                   "flag an array texture, and no other");
    auto layer = BasicImage<Texel>::filled(property(GL_TEXTURE_WIDTH), property(GL_TEXTURE_HEIGHT));
    const auto read = gl_function<PFNGLGETTEXTURESUBIMAGEPROC>("glGetTextureSubImage");
    for (std::uint32_t y = 0; y < layer.height; ++y) {
        read(name, 0, 0, layer.height - 1 - y, is_array ? texture.eye : 0, layer.width, 1, 1,
             format, type, layer.width * sizeof(Texel), &layer.at(0, y));
    }
    return cut_out(layer, 0, layer.width, texture.bounds);
}

}  // namespace

Image read_picture(const Submitted& texture) {
    return texture.is_opengl ? read_opengl<Pixel>(texture, GL_RGBA, GL_UNSIGNED_BYTE)
                             : read_vulkan(texture, gpu::read_color);
}

BasicImage<float> read_depths(const Submitted& texture) {
    return texture.is_opengl ? read_opengl<float>(texture, GL_DEPTH_COMPONENT, GL_FLOAT)
                             : read_vulkan(texture, gpu::read_depth);
}

}  // namespace vergence::test::steam
