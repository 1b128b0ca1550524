#include "xr/openvr/compositor.hpp"

#include <algorithm>
#include <sstream>

#include <vergence/math/camera.hpp>

namespace vergence::openvr {
namespace {

// An application's extensions, and those in a list that is separated by spaces.
class ExtensionList {
public:
    ExtensionList(const char* const* own, std::uint32_t count, const std::string& required)
        : pointers_(own, own + count) {
        std::istringstream words(required);
        for (std::string name; words >> name;) {
            if (std::ranges::count(pointers_, name) == 0)
                pointers_.push_back(added_.emplace_back(name).c_str());
        }
    }

    template <class CreateInfo>
    CreateInfo added_to(CreateInfo info) const {
        info.enabledExtensionCount = static_cast<std::uint32_t>(pointers_.size());
        info.ppEnabledExtensionNames = pointers_.data();
        return info;
    }

private:
    std::deque<std::string> added_;
    std::vector<const char*> pointers_;
};

class CompositorFactory final : public gpu::DeviceFactory {
public:
    explicit CompositorFactory(const Api& api) : api_(api) {}

    VkResult create_instance(const VkInstanceCreateInfo& info, VkInstance* made) override {
        const ExtensionList list(info.ppEnabledExtensionNames, info.enabledExtensionCount,
                                 read_text(api_.compositor->GetVulkanInstanceExtensionsRequired));
        return DeviceFactory::create_instance(list.added_to(info), made);
    }

    VkPhysicalDevice required_gpu(VkInstance instance) override {
        std::uint64_t gpu = 0;
        api_.system->GetOutputDevice(&gpu, ETextureType_TextureType_Vulkan, instance);
        return reinterpret_cast<VkPhysicalDevice>(gpu);
    }

    VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo& info,
                           VkDevice* made) override {
        const auto required = [&](char* buffer, std::uint32_t capacity) {
            return api_.compositor->GetVulkanDeviceExtensionsRequired(gpu, buffer, capacity);
        };
        const ExtensionList list(info.ppEnabledExtensionNames, info.enabledExtensionCount,
                                 read_text(required));
        return DeviceFactory::create_device(gpu, list.added_to(info), made);
    }

private:
    const Api& api_;
};

// The C header leaves out the base class that the array's data has in C++.
struct LayeredTexture {
    VRVulkanTextureData_t texture;
    VRVulkanTextureArrayData_t array;
};

}  // namespace

Compositor::Compositor(const Api& api, VulkanBinding& binding, const Log& log)
    : api_(api), log_(log), shared_(binding, CompositorFactory(api)) {
    constexpr int changes_in_flight = 6;
    for (int i = 0; i < changes_in_flight; ++i) commands_.emplace_back(shared_.device());
}

const ViewTargets& Compositor::acquire(const TargetShape& shape) {
    // One set is enough: the compositor copies it on our queue, before the next frame's drawing.
    if (!images_ || images_->targets().shape != shape) {
        if (images_) finish_work();
        images_.emplace(shared_.device(), shape, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_D32_SFLOAT);
    }
    return images_->targets();
}

EVRCompositorError Compositor::submit(const Submission& submission,
                                      const Pose<Head, Stage>& head_to_standing) {
    change_layouts(true);
    const EVRCompositorError left = submit_eye(EVREye_Eye_Left, submission, head_to_standing);
    const EVRCompositorError right = submit_eye(EVREye_Eye_Right, submission, head_to_standing);
    change_layouts(false);
    return left != EVRCompositorError_VRCompositorError_None ? left : right;
}

void Compositor::change_layouts(bool for_compositor) {
    gpu::Commands& commands = commands_[next_commands_++ % commands_.size()];
    VkCommandBuffer buffer = commands.begin();
    const auto change = [&](const PerView<NativeImage>& images, std::int64_t format) {
        for (const NativeImage image : images) {
            const gpu::ImageRange range{gpu::from_native(image), static_cast<VkFormat>(format)};
            VkImageLayout from = gpu::attachment_layout(range.format);
            VkImageLayout to = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
            if (!for_compositor) std::swap(from, to);
            gpu::transition(buffer, range, from, to);
        }
    };
    change(images_->targets().color, images_->targets().color_format);
    change(images_->targets().depth, images_->targets().depth_format);
    commands.submit();
}

EVRCompositorError Compositor::submit_eye(EVREye eye, const Submission& submission,
                                          const Pose<Head, Stage>& head_to_standing) const {
    const ViewTargets& targets = images_->targets();
    const TargetShape& shape = targets.shape;
    const gpu::DeviceHandles& handles = shared_.device().handles();
    const PixelSize size = shape.image_size();
    const auto describe = [&](const PerView<NativeImage>& images, std::int64_t format) {
        return LayeredTexture{{images[shape.image_of(eye)], handles.device, handles.physical_device,
                               handles.instance, shared_.device().queue(), handles.queue_family,
                               size.width, size.height, static_cast<std::uint32_t>(format), 1},
                              {shape.layer_of(eye), shape.layer_count()}};
    };
    LayeredTexture color = describe(targets.color, targets.color_format);
    LayeredTexture depth = describe(targets.depth, targets.depth_format);
    const auto eye_to_clip =
        perspective<Eye>(submission.views[eye].tangents, submission.near_distance,
                         submission.far_distance, {.reversed_depth = true});
    VRTextureWithPoseAndDepth_t texture{
        &color,
        ETextureType_TextureType_Vulkan,
        EColorSpace_ColorSpace_Gamma,
        to_openvr<HmdMatrix34_t>(
            Pose<Head, Stage>{head_to_standing.position, normalize(head_to_standing.rotation)}),
        {&depth, to_openvr<HmdMatrix44_t>(*eye_to_clip), {{0, 1}}}};

    const auto across = [&](std::uint32_t pixels) {
        return static_cast<float>(pixels) / static_cast<float>(size.width);
    };
    VRTextureBounds_t bounds{across(shape.left_of(eye)), 0,
                             across(shape.left_of(eye) + shape.view_size.width), 1};
    const int flags =
        EVRSubmitFlags_Submit_TextureWithPose | EVRSubmitFlags_Submit_TextureWithDepth |
        (shape.layer_count() > 1 ? EVRSubmitFlags_Submit_VulkanTextureWithArrayData : 0);
    return api_.compositor->Submit(eye, reinterpret_cast<Texture_t*>(&texture), &bounds,
                                   static_cast<EVRSubmitFlags>(flags));
}

}  // namespace vergence::openvr
