// usage: raw_vulkan [openxr|openvr]
// A plain Vulkan 1.3 renderer with its own device, in VR, drawing both eyes in one pass.
#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <vergence/xr/interop/vulkan.hpp>

#include "game.hpp"

namespace game {

constexpr std::uint32_t vertex_code[] = {
#include "cubes.vert.inc"
};
constexpr std::uint32_t fragment_code[] = {
#include "cubes.frag.inc"
};
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

void check(VkResult result) {
    if (result < 0) throw Error(ErrorCode::gpu_failure, "Vulkan error " + std::to_string(result));
}

class VulkanRenderer : public VulkanBinding {
public:
    static constexpr ClipConvention clip{.reversed_depth = true, .y_down = true};
    static constexpr bool submits_depth = false;  // It has a depth buffer of its own.

    // As without VR, but through the factory, so that the runtime can choose the GPU.
    gpu::DeviceHandles open(gpu::DeviceFactory& factory) override {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        check(factory.create_instance(
            {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application},
            &instance_));
        gpu_ = factory.required_gpu(instance_);
        std::uint32_t count = 1;
        if (gpu_ == VK_NULL_HANDLE) check(vkEnumeratePhysicalDevices(instance_, &count, &gpu_));

        std::array<VkQueueFamilyProperties, 16> families{};
        count = families.size();
        vkGetPhysicalDeviceQueueFamilyProperties(gpu_, &count, families.data());
        family_ = std::ranges::find_if(families,
                                       [](const auto& family) {
                                           return family.queueFlags & VK_QUEUE_GRAPHICS_BIT;
                                       }) -
                  families.begin();
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family_, 1, &priority};
        // stereo.glsl needs clip distances and multiview.
        const VkPhysicalDeviceFeatures features{.shaderClipDistance = true};
        VkPhysicalDeviceMultiviewFeatures multiview{
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES, nullptr, true};
        const VkPhysicalDeviceDynamicRenderingFeatures rendering{
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, &multiview, true};
        check(factory.create_device(gpu_,
                                    {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &rendering,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .pEnabledFeatures = &features},
                                    &device_));
        vkGetDeviceQueue(device_, family_, 0, &queue_);
        return {instance_, gpu_, device_, family_, 0};
    }

    // The targets are about to go, and with them all that was made for them.
    void finish_work() override {
        vkDeviceWaitIdle(device_);
        for (; !made_.empty(); made_.pop_back()) made_.back()();
        views_.clear();
    }

    void close() noexcept override {
        vkDestroyDevice(std::exchange(device_, {}), nullptr);
        vkDestroyInstance(std::exchange(instance_, {}), nullptr);
    }

    void draw(const ViewTargets& targets, const Uniforms& uniforms,
              std::span<const Batch> batches) {
        const auto [width, height] = targets.shape.image_size();
        const auto format = static_cast<VkFormat>(targets.color_format);
        if (made_.empty()) {
            make_resources({width, height});
            make_pipeline(format, {width, height});
        }
        check(vkWaitForFences(device_, 1, &fence_, true, UINT64_MAX));
        check(vkResetFences(device_, 1, &fence_));
        *uniforms_ = uniforms;

        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands_, &begin));
        const VkImageMemoryBarrier clean_depth{
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .dstAccessMask = VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
            .newLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            .image = depth_,
            .subresourceRange = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1}};
        vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                             VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT, 0, 0, nullptr, 0, nullptr,
                             1, &clean_depth);
        // The runtime's image arrives in this layout, and is left in it.
        auto color =
            attachment(reinterpret_cast<VkImage>(targets.color[0]), format,
                       VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        color.clearValue.color = {{0.02F, 0.03F, 0.06F, 1}};
        const auto depth =
            attachment(depth_, depth_format, VK_IMAGE_ASPECT_DEPTH_BIT, clean_depth.newLayout);
        const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, {width, height}},
                                   .layerCount = 1,
                                   .colorAttachmentCount = 1,
                                   .pColorAttachments = &color,
                                   .pDepthAttachment = &depth};
        vkCmdBeginRendering(commands_, &pass);
        vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &set_, 0,
                                nullptr);
        for (const Batch& batch : batches) {
            const auto [count, first] = instances_of(batch, 2);
            vkCmdDraw(commands_, cube_vertices, count, 0, first);
        }
        vkCmdEndRendering(commands_);
        check(vkEndCommandBuffer(commands_));
        const VkSubmitInfo work{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands_};
        check(vkQueueSubmit(queue_, 1, &work, fence_));
    }

private:
    // Nothing below is particular to VR.
    template <class Info, class Handle>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                const std::type_identity_t<Info>& info) {
        Handle handle{};
        check(create(device_, &info, nullptr, &handle));
        made_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
        return handle;
    }

    VkRenderingAttachmentInfo attachment(VkImage image, VkFormat format, VkImageAspectFlags aspect,
                                         VkImageLayout layout) {
        if (!views_.contains(image)) {
            views_[image] = make(vkCreateImageView, vkDestroyImageView,
                                 {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  nullptr,
                                  0,
                                  image,
                                  VK_IMAGE_VIEW_TYPE_2D,
                                  format,
                                  {},
                                  {aspect, 0, 1, 0, 1}});
        }
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = views_[image],
                .imageLayout = layout,
                .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    }

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
        VkPhysicalDeviceMemoryProperties memory{};
        vkGetPhysicalDeviceMemoryProperties(gpu_, &memory);
        std::uint32_t type = 0;
        while (!(needs.memoryTypeBits >> type & 1) ||
               (~memory.memoryTypes[type].propertyFlags & flags))
            ++type;
        return make(vkAllocateMemory, vkFreeMemory,
                    {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
    }

    void make_resources(VkExtent2D size) {
        fence_ = make(vkCreateFence, vkDestroyFence,
                      {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
        const VkCommandBufferAllocateInfo one{
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
            make(vkCreateCommandPool, vkDestroyCommandPool,
                 {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family_}),
            VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        check(vkAllocateCommandBuffers(device_, &one, &commands_));

        VkMemoryRequirements needs{};
        depth_ = make(vkCreateImage, vkDestroyImage,
                      {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                       nullptr,
                       0,
                       VK_IMAGE_TYPE_2D,
                       depth_format,
                       {size.width, size.height, 1},
                       1,
                       1,
                       VK_SAMPLE_COUNT_1_BIT,
                       VK_IMAGE_TILING_OPTIMAL,
                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
        vkGetImageMemoryRequirements(device_, depth_, &needs);
        check(vkBindImageMemory(device_, depth_, allocate(needs, 0), 0));

        VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer,
                               {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, sizeof(Uniforms),
                                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT});
        vkGetBufferMemoryRequirements(device_, buffer, &needs);
        VkDeviceMemory memory = allocate(
            needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        check(vkBindBufferMemory(device_, buffer, memory, 0));
        check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0,
                          reinterpret_cast<void**>(&uniforms_)));

        constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        const VkDescriptorSetLayoutBinding binding{0, type, 1, VK_SHADER_STAGE_VERTEX_BIT};
        VkDescriptorSetLayout set_layout =
            make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                 {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding});
        layout_ = make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                       {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout});
        const VkDescriptorPoolSize room{type, 1};
        const VkDescriptorSetAllocateInfo set{
            VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
            make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                 {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &room}),
            1, &set_layout};
        check(vkAllocateDescriptorSets(device_, &set, &set_));
        const VkDescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, 0, 0, 1, type, nullptr, &whole};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }

    void make_pipeline(VkFormat format, VkExtent2D size) {
        const auto stage = [&](VkShaderStageFlagBits kind, std::span<const std::uint32_t> code) {
            VkShaderModule shader = make(vkCreateShaderModule, vkDestroyShaderModule,
                                         {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                          code.size_bytes(), code.data()});
            return VkPipelineShaderStageCreateInfo{
                VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                nullptr,
                0,
                kind,
                shader,
                "main"};
        };
        const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_code),
                                stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};
        const VkPipelineVertexInputStateCreateInfo input{
            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
        const VkPipelineInputAssemblyStateCreateInfo triangles{
            VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0,
            VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkViewport viewport{0, 0, 1.0F * size.width, 1.0F * size.height, 0, 1};
        const VkRect2D scissor{{}, size};
        const VkPipelineViewportStateCreateInfo area{
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            nullptr,
            0,
            1,
            &viewport,
            1,
            &scissor};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{
            VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0,
            VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineDepthStencilStateCreateInfo depth{
            VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            nullptr,
            0,
            true,
            true,
            VK_COMPARE_OP_GREATER};
        const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xF};
        const VkPipelineColorBlendStateCreateInfo blend{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1,
            .pAttachments = &opaque};
        const VkPipelineRenderingCreateInfo formats{
            VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1, &format, depth_format};
        const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                &formats,
                                                0,
                                                2,
                                                stages.data(),
                                                &input,
                                                &triangles,
                                                nullptr,
                                                &area,
                                                &raster,
                                                &samples,
                                                &depth,
                                                &blend,
                                                nullptr,
                                                layout_};
        check(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
        made_.emplace_back([this] { vkDestroyPipeline(device_, pipeline_, nullptr); });
    }

    VkInstance instance_{};
    VkPhysicalDevice gpu_{};
    VkDevice device_{};
    std::uint32_t family_ = 0;
    VkQueue queue_{};

    std::vector<std::function<void()>> made_;  ///< Each destroys one of the things below.
    std::map<VkImage, VkImageView> views_;
    VkFence fence_{};
    VkCommandBuffer commands_{};
    VkImage depth_{};
    Uniforms* uniforms_ = nullptr;
    VkDescriptorSet set_{};
    VkPipelineLayout layout_{};
    VkPipeline pipeline_{};
};

}  // namespace game

int main(int count, char** arguments) {
    return game::play<game::VulkanRenderer>(count, arguments);
}
