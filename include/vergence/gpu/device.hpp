// A Vulkan device and its queue.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <vergence/core/log.hpp>
#include <vergence/gpu/handles.hpp>

namespace vergence::gpu {

class Allocator;

/// Throws `gpu_lost`, `gpu_out_of_memory` or `gpu_failure` if `result` is an error.
void check(VkResult result, const char* doing);

struct DeviceOptions {
    std::string application_name = "Vergence";
    /// For a window. With any of these, `VK_KHR_swapchain` is enabled too.
    std::vector<std::string> surface_extensions{};
    /// Turns on the validation layer with synchronization checks, as `VERGENCE_VALIDATE=1` does.
    /// Its messages are logged as errors that start with "Vulkan validation:".
    bool validate = false;
    Log log{};
};

/// Its queue is used only by the thread that runs the frames.
class Device {
public:
    /// Makes a Vulkan 1.3 device, on the best GPU unless the factory names one. Throws `no_gpu`.
    explicit Device(const DeviceOptions& options = {}, DeviceFactory&& factory = {});
    Device(const DeviceOptions& options, DeviceFactory& factory);
    /// Borrows someone else's device, which must outlive this. Buffers, images, `run`, `transition`
    /// and `TargetImages` need only Vulkan 1.0 of it.
    explicit Device(const DeviceHandles& borrowed);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const DeviceHandles& handles() const;
    VkDevice vk() const { return handles().device; }
    VkQueue queue() const;
    const VkPhysicalDeviceProperties& properties() const;
    /// A driver that draws on the processor, such as lavapipe.
    bool is_software() const { return properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    /// The optional features that were enabled.
    const VkPhysicalDeviceFeatures& features() const;
    /// The pixels under one texel of a shading rate image. Zero if the GPU takes no such image.
    VkExtent2D shading_rate_texel() const;
    Allocator& allocator() const;
    /// Bytes of GPU memory held for buffers and images.
    std::uint64_t allocated_bytes() const;

    /// Records, submits and waits. For set-up and reading back, not for every frame.
    void run(const std::function<void(VkCommandBuffer)>& record) const;
    void wait_idle() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence::gpu
