#include <vergence/gpu/device.hpp>

#include "core/fail.hpp"

namespace vergence::gpu {

void check(VkResult result, const char* doing) {
    if (result >= VK_SUCCESS) return;
    switch (result) {
        case VK_ERROR_DEVICE_LOST:
            fail(ErrorCode::gpu_lost, "the GPU stopped responding while {}", doing);
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            fail(ErrorCode::gpu_out_of_memory,
                 "the GPU ran out of memory while {}; try a lower render scale or less MSAA",
                 doing);
        default:
            fail(ErrorCode::gpu_failure, "Vulkan failed with VkResult {} while {}",
                 static_cast<int>(result), doing);
    }
}

}  // namespace vergence::gpu
