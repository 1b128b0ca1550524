#include <vergence/window/mirror.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include <SDL_vulkan.h>

#include <vergence/gpu/commands.hpp>

#include "core/fail.hpp"
#include "window/copy_views.hpp"
#include "window/swapchain.hpp"
#include "window/window_state.hpp"

namespace vergence {
namespace {

class Surface {
public:
    Surface(SDL_Window* window, VkInstance instance) : instance_(instance) {
        if (SDL_Vulkan_CreateSurface(window, instance, &surface_) == SDL_FALSE) {
            fail(ErrorCode::unsupported, "cannot draw into the window: {}", SDL_GetError());
        }
    }
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    ~Surface() { vkDestroySurfaceKHR(instance_, surface_, nullptr); }

    VkSurfaceKHR vk() const { return surface_; }

private:
    VkInstance instance_;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
};

struct CopyInFlight {
    explicit CopyInFlight(const gpu::Device& device)
        : acquired(make_semaphore(device)), commands(device) {}

    bool is_finished() const { return commands.is_finished(); }

    gpu::Owned<VkSemaphore> acquired;
    gpu::Commands commands;
};

}  // namespace

struct Mirror::State {
    State(const Window& shown_in, SDL_Window* native, const gpu::Device& owner)
        : window(shown_in), device(owner), surface(native, owner.handles().instance) {}

    // Whether the swapchain fits the window. An old one is kept for a while, since waiting for its
    // last presents would stall the headset.
    bool fit_to_window() {
        const PixelSize size = window.size();
        if (size.width == 0 || size.height == 0) return false;
        if (size == fitted_size && current.swapchain) return true;
        if (!std::ranges::all_of(copies, &CopyInFlight::is_finished)) return false;
        WindowSwapchain fitted(device, surface.vk(), size, current.swapchain.get());
        if (!fitted.swapchain) return false;
        retired = std::exchange(current, std::move(fitted));
        fitted_size = size;
        return true;
    }

    // Whether the image can be used.
    bool note(VkResult result) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
            fitted_size = {};
        } else {
            gpu::check(result, "mirroring a frame");
        }
        return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    }

    const Window& window;
    const gpu::Device& device;
    Surface surface;
    std::array<CopyInFlight, 3> copies{CopyInFlight(device), CopyInFlight(device),
                                       CopyInFlight(device)};
    std::size_t next_copy = 0;
    WindowSwapchain current;
    WindowSwapchain retired;
    PixelSize fitted_size{};
    std::optional<std::uint32_t> unpresented;
};

Mirror::Mirror(Window& window, const gpu::Device& device)
    : state_(std::make_unique<State>(window, window.state_->window, device)) {
    window_format(device, state_->surface.vk());
}

Mirror::~Mirror() {
    vkQueueWaitIdle(state_->device.queue());
}

bool Mirror::copy(const ViewTargets& targets, MirrorViews views) {
    present();
    State& state = *state_;
    CopyInFlight& copy = state.copies[state.next_copy];
    if (!copy.is_finished() || !state.fit_to_window()) return false;
    std::uint32_t image = 0;
    if (!state.note(vkAcquireNextImageKHR(state.device.vk(), state.current.swapchain.get(), 0,
                                          copy.acquired.get(), VK_NULL_HANDLE, &image))) {
        return false;
    }

    copy_views(copy.commands.begin(), targets, views, state.current.images[image],
               state.current.size);
    const VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    copy.commands.submit({.waitSemaphoreCount = 1,
                          .pWaitSemaphores = copy.acquired.address(),
                          .pWaitDstStageMask = &waiting_stage,
                          .signalSemaphoreCount = 1,
                          .pSignalSemaphores = state.current.filled[image].address()});
    state.next_copy = (state.next_copy + 1) % state.copies.size();
    state.unpresented = image;
    return true;
}

void Mirror::present() {
    State& state = *state_;
    if (!state.unpresented) return;
    const std::uint32_t image = *std::exchange(state.unpresented, std::nullopt);
    const VkPresentInfoKHR picture{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = state.current.filled[image].address(),
                                   .swapchainCount = 1,
                                   .pSwapchains = state.current.swapchain.address(),
                                   .pImageIndices = &image};
    state.note(vkQueuePresentKHR(state.device.queue(), &picture));
}

}  // namespace vergence
