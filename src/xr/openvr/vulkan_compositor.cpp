#include <algorithm>
#include <deque>
#include <sstream>

#include <vergence/gpu/commands.hpp>
#include <vergence/gpu/target_images.hpp>

#include "xr/openvr/compositor.hpp"
#include "xr/shared_device.hpp"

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

class VulkanCompositor final : public Compositor {
public:
    VulkanCompositor(const Api& api, VulkanBinding& host, const Log& log)
        : log_(log), shared_(host, CompositorFactory(api)) {
        constexpr int changes_in_flight = 6;
        for (int i = 0; i < changes_in_flight; ++i) commands_.emplace_back(shared_.device());
    }

    void finish_work() noexcept override { shared_.finish_work(log_); }

private:
    ViewTargets make_targets(const TargetShape& shape, bool has_depth) override {
        return images_
            .emplace(shared_.device(), shape, VK_FORMAT_R8G8B8A8_SRGB,
                     has_depth ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED)
            .targets();
    }

    EyeImages describe(const ViewTargets& targets, EVREye eye) override {
        const TargetShape& shape = targets.shape;
        const gpu::DeviceHandles& handles = shared_.device().handles();
        const PixelSize size = shape.image_size();
        const auto fill = [&](LayeredTexture& data, const PerView<NativeImage>& images,
                              std::int64_t format) -> void* {
            if (images.empty()) return nullptr;
            data = {{images[shape.image_of(eye)], handles.device, handles.physical_device,
                     handles.instance, shared_.device().queue(), handles.queue_family, size.width,
                     size.height, static_cast<std::uint32_t>(format), 1},
                    {shape.layer_of(eye), shape.layer_count()}};
            return &data;
        };
        return {ETextureType_TextureType_Vulkan, EVRSubmitFlags_Submit_VulkanTextureWithArrayData,
                fill(color_, targets.color, targets.color_format),
                fill(depth_, targets.depth, targets.depth_format)};
    }

    void hand_over(const ViewTargets& targets, bool to_compositor) override {
        gpu::Commands& commands = commands_[next_commands_++ % commands_.size()];
        VkCommandBuffer buffer = commands.begin();
        const auto change = [&](const PerView<NativeImage>& images, std::int64_t format) {
            for (const NativeImage image : images) {
                const gpu::ImageRange range{gpu::from_native(image), static_cast<VkFormat>(format)};
                VkImageLayout from = gpu::attachment_layout(range.format);
                VkImageLayout to = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
                if (!to_compositor) std::swap(from, to);
                gpu::transition(buffer, range, from, to);
            }
        };
        change(targets.color, targets.color_format);
        change(targets.depth, targets.depth_format);
        commands.submit();
    }

    const Log& log_;
    SharedDevice shared_;
    std::optional<gpu::TargetImages> images_;
    std::deque<gpu::Commands> commands_;  ///< Used in turn, so that none is waited for.
    std::size_t next_commands_ = 0;
    LayeredTexture color_{};
    LayeredTexture depth_{};
};

}  // namespace

std::unique_ptr<Compositor> vulkan_compositor(const Api& api, VulkanBinding& host, const Log& log) {
    return std::make_unique<VulkanCompositor>(api, host, log);
}

}  // namespace vergence::openvr
