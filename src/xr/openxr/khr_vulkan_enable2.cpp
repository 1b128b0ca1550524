#include <cstring>
#include <list>

#include <vergence/gpu/buffer.hpp>
#include <vergence/gpu/commands.hpp>
#include <vergence/gpu/image.hpp>

#include "xr/openxr/graphics.hpp"
#include "xr/shared_device.hpp"

namespace vergence::openxr {
namespace {

class RuntimeFactory final : public gpu::DeviceFactory {
public:
    explicit RuntimeFactory(const Instance& instance) : instance_(instance) {
        XrGraphicsRequirementsVulkan2KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
        check(VERGENCE_XR_FUNCTION(instance, xrGetVulkanGraphicsRequirements2KHR)(
                  instance.get(), instance.system(), &needs),
              "asking what it needs of Vulkan");
    }

    VkResult create_instance(const VkInstanceCreateInfo& info, VkInstance* made) override {
        const XrVulkanInstanceCreateInfoKHR wrapped{.type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
                                                    .systemId = instance_.system(),
                                                    .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                                    .vulkanCreateInfo = &info};
        VkResult result = VK_SUCCESS;
        check(VERGENCE_XR_FUNCTION(instance_, xrCreateVulkanInstanceKHR)(instance_.get(), &wrapped,
                                                                         made, &result),
              "starting Vulkan");
        return result;
    }

    VkPhysicalDevice required_gpu(VkInstance vulkan) override {
        const XrVulkanGraphicsDeviceGetInfoKHR info{
            .type = XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR,
            .systemId = instance_.system(),
            .vulkanInstance = vulkan};
        VkPhysicalDevice gpu = VK_NULL_HANDLE;
        check(VERGENCE_XR_FUNCTION(instance_, xrGetVulkanGraphicsDevice2KHR)(instance_.get(), &info,
                                                                             &gpu),
              "naming the headset's GPU");
        return gpu;
    }

    VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo& info,
                           VkDevice* made) override {
        const XrVulkanDeviceCreateInfoKHR wrapped{.type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
                                                  .systemId = instance_.system(),
                                                  .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                                  .vulkanPhysicalDevice = gpu,
                                                  .vulkanCreateInfo = &info};
        VkResult result = VK_SUCCESS;
        check(VERGENCE_XR_FUNCTION(instance_, xrCreateVulkanDeviceKHR)(instance_.get(), &wrapped,
                                                                       made, &result),
              "opening the GPU");
        return result;
    }

private:
    const Instance& instance_;
};

struct Upload {
    Upload(const gpu::Device& device, std::size_t bytes)
        : staging(device, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::MemoryUse::upload),
          commands(device) {}

    gpu::Buffer staging;
    gpu::Commands commands;
};

class VulkanGraphics final : public Graphics {
public:
    VulkanGraphics(RuntimeFactory&& factory, VulkanBinding& host, Log log)
        : shared_(host, std::move(factory)), log_(std::move(log)) {
        const gpu::DeviceHandles& handles = shared_.device().handles();
        binding_ = {.type = XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR,
                    .instance = handles.instance,
                    .physicalDevice = handles.physical_device,
                    .device = handles.device,
                    .queueFamilyIndex = handles.queue_family,
                    .queueIndex = handles.queue_index};
    }

    const void* session_binding() const override { return &binding_; }

    Formats choose_formats(const std::vector<std::int64_t>& offered) const override {
        Formats formats{
            .color =
                first_of(offered, {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB,
                                   VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R16G16B16A16_UNORM}),
            .depth = first_of(offered, {VK_FORMAT_D32_SFLOAT}),
            .layer = first_of(offered, {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB})};
        // Linear light in 8 bits shows bands, and reversed depth in 16 is too coarse to draw with.
        if (formats.color == 0) {
            formats.color = first_of(offered, {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM});
        }
        if (formats.depth == 0) {
            formats.depth =
                first_of(offered, {VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D24_UNORM_S8_UINT});
        }
        return formats;
    }

    std::vector<NativeImage> images_of(XrSwapchain swapchain) const override {
        std::vector<NativeImage> images;
        for (const auto& image : list_images(
                 swapchain, XrSwapchainImageVulkan2KHR{XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR})) {
            images.push_back(gpu::to_native(image.image));
        }
        return images;
    }

    void upload(const Image& picture, NativeImage image, std::int64_t format) override {
        uploads_.remove_if([](const Upload& earlier) { return earlier.commands.is_finished(); });
        Upload& upload =
            uploads_.emplace_back(shared_.device(), picture.pixels.size() * sizeof(Pixel));
        std::byte* bytes = upload.staging.mapped();
        for (Pixel pixel : picture.pixels) {
            if (format == VK_FORMAT_B8G8R8A8_SRGB) std::swap(pixel[0], pixel[2]);
            std::memcpy(bytes, pixel.data(), sizeof pixel);
            bytes += sizeof pixel;
        }
        const gpu::ImageRange range{gpu::from_native(image), static_cast<VkFormat>(format)};
        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {picture.width, picture.height, 1}};
        constexpr VkImageLayout resting = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        constexpr VkImageLayout copying = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        VkCommandBuffer commands = upload.commands.begin();
        gpu::transition(commands, range, resting, copying);
        vkCmdCopyBufferToImage(commands, upload.staging.vk(), range.image, copying, 1, &copy);
        gpu::transition(commands, range, copying, resting);
        upload.commands.submit();
    }

    void finish_work() noexcept override {
        shared_.finish_work(log_);
        uploads_.clear();
    }

private:
    SharedDevice shared_;
    Log log_;
    XrGraphicsBindingVulkan2KHR binding_{};
    std::list<Upload> uploads_;
};

}  // namespace

std::unique_ptr<Graphics> open_vulkan(const Instance& instance, VulkanBinding& binding,
                                      const Log& log) {
    return std::make_unique<VulkanGraphics>(RuntimeFactory(instance), binding, log);
}

}  // namespace vergence::openxr
