#include <cmath>
#include <utility>

// The C++ header is the authority on how the submitted structures are laid out.
#include <openvr.h>

#include <vergence/gpu/handles.hpp>

#include "openvr/runtime/host.hpp"
#include "openvr/runtime/textures.hpp"
#include "openvr/runtime/valve_math.hpp"

namespace vergence::test::steam {
namespace {

constexpr EVRCompositorError fine = EVRCompositorError_VRCompositorError_None;
constexpr EVRCompositorError request_failed = EVRCompositorError_VRCompositorError_RequestFailed;

std::uint32_t refresh_number() {
    return static_cast<std::uint32_t>(
        std::lround(1000 + host().standing.time / host().standing.period));
}

void give_poses(TrackedDevicePose_t* poses, std::uint32_t count, float shift) {
    for (TrackedDeviceIndex_t device = 0; device < count; ++device) {
        poses[device] = host().device_pose(device);
        poses[device].mDeviceToAbsoluteTracking.m[0][3] += shift;
        if (host().has_quirk("bad_rotations") && refresh_number() % 2 == 1)
            poses[device].mDeviceToAbsoluteTracking.m[1][0] = NAN;
    }
    auto& head = host().client().latest_head;
    head = poses[0].bPoseIsValid ? std::optional(poses[0].mDeviceToAbsoluteTracking) : std::nullopt;
}

EVRCompositorError wait_get_poses(TrackedDevicePose_t* poses, std::uint32_t count,
                                  TrackedDevicePose_t*, std::uint32_t) {
    Host& state = host();
    Client& client = state.client();
    state.require(
        client.has_submitted[0] == client.has_submitted[1] || state.settings.fail == "Submit",
        "submit both eyes or neither");
    // The refresh in which it was initialised is the first that it is given.
    if (std::exchange(client.has_waited, true)) state.advance();
    client.has_submitted = {};
    if (state.model.connection() == Connection::runtime_lost) return request_failed;
    give_poses(poses, count, 0);
    return fine;
}

EVRCompositorError poses_for_frame(std::uint32_t refresh, TrackedDevicePose_t* poses,
                                   std::uint32_t count) {
    host().require(!host().has_quirk("no_refresh_count"),
                   "this runtime does not number its frames");
    host().require(refresh == refresh_number(), "late poses are for the frame that is being drawn");
    give_poses(poses, count, host().has_quirk("moves_late") ? 0.01F : 0);
    return fine;
}

void look_at(EVREye eye, const vr::VRTextureWithPoseAndDepth_t& texture,
             const VRTextureBounds_t& bounds, int flags) {
    const auto submitted = [&](void* handle) {
        return Submitted{handle, texture.eType == vr::TextureType_OpenGL, eye, flags, bounds};
    };
    auto& [left, right] = host().client().pictures;
    (eye == EVREye_Eye_Left ? left : right) = read_picture(submitted(texture.handle));
    if (eye == EVREye_Eye_Left) {
        if ((flags & vr::Submit_TextureWithDepth) == 0) return;
        // depth = (m22 z + m23) / -z, where the distance is -z.
        const auto depths = read_depths(submitted(texture.depth.handle));
        const auto& m = texture.depth.mProjection.m;
        host().report.middle_depth =
            m[2][3] / (depths.at(depths.width / 2, depths.height / 2) + m[2][2]);
        return;
    }
    Image both = Image::filled(left.width + right.width, left.height);
    for (std::uint32_t y = 0; y < both.height; ++y) {
        std::copy_n(&right.at(0, y), right.width,
                    std::copy_n(&left.at(0, y), left.width, &both.at(0, y)));
    }
    save_png(both, host().settings.screenshot);
}

template <class A, class B>
bool are_rows_near(const A& a, const B& b, std::initializer_list<int> rows) {
    return std::ranges::all_of(rows, [&](int row) {
        return std::ranges::equal(a.m[row], b.m[row],
                                  [](float x, float y) { return std::abs(x - y) < 1e-4F; });
    });
}

void check_vulkan_texture(const vr::Texture_t& texture) {
    Host& state = host();
    const auto& data = *static_cast<const vr::VRVulkanTextureData_t*>(texture.handle);
    state.require(
        reinterpret_cast<std::uint64_t>(data.m_pPhysicalDevice) == state.client().output_device,
        "use the GPU that GetOutputDevice names");
    state.require(
        vkGetDeviceProcAddr(data.m_pDevice, "vkCmdPushDescriptorSetKHR") != nullptr &&
            vkGetInstanceProcAddr(data.m_pInstance,
                                  "vkGetPhysicalDeviceExternalBufferPropertiesKHR") != nullptr,
        "enable the extensions that the compositor requires");
    state.require(
        data.m_nFormat == VK_FORMAT_R8G8B8A8_SRGB && texture.eColorSpace != vr::ColorSpace_Linear,
        "8-bit pixels are gamma-encoded");
}

void check_texture(EVREye eye, const vr::VRTextureWithPoseAndDepth_t& texture,
                   const VRTextureBounds_t& bounds, int flags) {
    Host& state = host();
    if (texture.eType == vr::TextureType_Vulkan) check_vulkan_texture(texture);
    state.require(bounds.uMin >= 0 && bounds.uMin < bounds.uMax && bounds.uMax <= 1 &&
                      bounds.vMin == 0 && bounds.vMax == 1,
                  "the bounds must be upright and inside the image");
    const auto& head = state.client().latest_head;
    state.require(!head || are_rows_near(*head, texture.mDeviceToAbsoluteTracking, {0, 1, 2}),
                  "state the head pose that was drawn");
    state.require((flags & vr::Submit_TextureWithDepth) == 0 ||
                      are_rows_near(system_table().GetProjectionMatrix(eye, 1, 2),
                                    texture.depth.mProjection, {0, 1, 3}),
                  "the depth's projection must be the eye's");
}

EVRCompositorError submit_texture(EVREye eye, Texture_t* given, VRTextureBounds_t* bounds,
                                  EVRSubmitFlags flags) {
    Host& state = host();
    Client& client = state.client();
    if (state.model.connection() == Connection::crashing) return request_failed;
    state.require(client.has_waited, "call WaitGetPoses before submitting");
    if (!state.require(!std::exchange(client.has_submitted[eye], true),
                       "submit each eye once between waits")) {
        return EVRCompositorError_VRCompositorError_AlreadySubmitted;
    }
    const bool is_known = given->eType == ETextureType_TextureType_Vulkan ||
                          given->eType == ETextureType_TextureType_OpenGL;
    if (!state.require(is_known && (int{flags} & vr::Submit_TextureWithPose) != 0,
                       "submit a Vulkan or OpenGL texture with its pose")) {
        return EVRCompositorError_VRCompositorError_InvalidTexture;
    }
    const auto& texture = *reinterpret_cast<const vr::VRTextureWithPoseAndDepth_t*>(given);
    check_texture(eye, texture, *bounds, flags);
    if (!state.settings.screenshot.empty()) look_at(eye, texture, *bounds, flags);
    if (eye == EVREye_Eye_Right) ++state.report.frames;
    return fine;
}

}  // namespace

VR_IVRCompositor_FnTable compositor_table() {
    return {
        .SetTrackingSpace =
            [](ETrackingUniverseOrigin origin) {
                host().require(origin == ETrackingUniverseOrigin_TrackingUniverseStanding,
                               "this runtime gives only standing poses");
            },
        .WaitGetPoses = wait_get_poses,
        .Submit = submit_texture,
        .GetVulkanInstanceExtensionsRequired =
            [](char* buffer, std::uint32_t capacity) {
                return give_text("VK_KHR_external_memory_capabilities VK_EXT_debug_utils", buffer,
                                 capacity);
            },
        .GetVulkanDeviceExtensionsRequired =
            [](VkPhysicalDevice, char* buffer, std::uint32_t capacity) {
                return give_text("VK_KHR_push_descriptor", buffer, capacity);
            },
        .GetLastPosePredictionIDs =
            [](std::uint32_t* render, std::uint32_t* game) {
                *render = refresh_number();
                *game = *render + 1;
                return fine;
            },
        .GetPosesForFrame = poses_for_frame,
    };
}

}  // namespace vergence::test::steam
