#include <cmath>

#include <vergence/gpu/handles.hpp>

#include "openvr/runtime/host.hpp"
#include "openvr/runtime/valve_math.hpp"
#include "simulator/lens_masks.hpp"

namespace vergence::test::steam {
namespace {

void raw_projection(EVREye eye, float* left, float* right, float* top, float* bottom) {
    const Tangents& edges = host().standing.views[eye].tangents;
    *left = edges.left;
    *right = edges.right;
    *top = edges.down;
    *bottom = edges.up;
}

HmdMatrix44_t projection_matrix(EVREye eye, float near_z, float far_z) {
    float left = 0, right = 0, top = 0, bottom = 0;
    raw_projection(eye, &left, &right, &top, &bottom);
    return valve_projection(left, right, top, bottom, near_z, far_z);
}

HiddenAreaMesh_t hidden_area_mesh(EVREye eye, EHiddenAreaMeshType type) {
    const VisibilityMasks masks = lens_masks(host().model.headset());
    const bool is_loop = type == EHiddenAreaMeshType_k_eHiddenAreaMesh_LineLoop;
    const auto& corners =
        (is_loop                                                 ? masks.outlines
         : type == EHiddenAreaMeshType_k_eHiddenAreaMesh_Inverse ? masks.visible
                                                                 : masks.hidden)[eye];
    if (corners.empty()) return {};
    // Clip coordinates, halved and shifted to run from 0 to 1.
    const auto [m] = projection_matrix(eye, 1, 2);
    auto& mesh = host().client().meshes.emplace_back();
    for (const Vec2& corner : corners) {
        mesh.push_back(
            {{(m[0][0] * corner.x - m[0][2] + 1) / 2, (m[1][1] * corner.y - m[1][2] + 1) / 2}});
    }
    return {mesh.data(), static_cast<std::uint32_t>(mesh.size() / (is_loop ? 1 : 3))};
}

bool is_connected(TrackedDeviceIndex_t device) {
    if (device == 0) return host().model.connection() != Connection::session_lost;
    return host().device_pose(device).bDeviceIsConnected;
}

ETrackedDeviceClass device_class(TrackedDeviceIndex_t device) {
    if (device == 0) return ETrackedDeviceClass_TrackedDeviceClass_HMD;
    if (hand_of(device)) return ETrackedDeviceClass_TrackedDeviceClass_Controller;
    return is_connected(device) ? ETrackedDeviceClass_TrackedDeviceClass_GenericTracker
                                : ETrackedDeviceClass_TrackedDeviceClass_Invalid;
}

std::uint32_t string_property(TrackedDeviceIndex_t device, ETrackedDeviceProperty property,
                              char* buffer, std::uint32_t capacity,
                              ETrackedPropertyError* /*error*/) {
    const auto hand = hand_of(device);
    if (property == ETrackedDeviceProperty_Prop_ModelNumber_String && device == 0)
        return give_text(host().model.headset().name, buffer, capacity);
    if (property == ETrackedDeviceProperty_Prop_Audio_DefaultPlaybackDeviceId_String && device == 0)
        return give_text("headphones", buffer, capacity);
    if (property == ETrackedDeviceProperty_Prop_RenderModelName_String && hand &&
        !host().has_quirk("no_models"))
        return give_text("wand", buffer, capacity);
    if (property != ETrackedDeviceProperty_Prop_ControllerType_String || device == 0) return 0;
    if (hand) return give_text(host().controller_type(*hand), buffer, capacity);
    const std::string& role = host().standing.trackers.at(device - first_tracker).role;
    return give_text("vive_tracker_" + (role == "handheld_object" ? "handed" : role), buffer,
                     capacity);
}

bool next_event(VREvent_t* event, std::uint32_t size) {
    Client& client = host().client();
    client.has_polled = true;
    if (!host().require(size == sizeof(VREvent_t), "give the size of an event") ||
        client.events.empty())
        return false;
    *event = client.events.front();
    client.events.pop_front();
    return true;
}

void output_device(std::uint64_t* device, ETextureType type, VkInstance instance) {
    if (!host().require(type == ETextureType_TextureType_Vulkan && instance != nullptr,
                        "GetOutputDevice needs the Vulkan instance"))
        return;
    std::uint32_t count = 1;
    VkPhysicalDevice gpu = nullptr;
    vkEnumeratePhysicalDevices(instance, &count, &gpu);
    *device = host().client().output_device = reinterpret_cast<std::uint64_t>(gpu);
}

void render_target_size(std::uint32_t* width, std::uint32_t* height) {
    const PixelSize size = host().model.headset().view_size;
    *width = static_cast<std::uint32_t>(std::lround(size.width * host().settings.render_scale));
    *height = static_cast<std::uint32_t>(std::lround(size.height * host().settings.render_scale));
}

}  // namespace

// What is left out is null, so that calling it cannot go unnoticed.
VR_IVRSystem_FnTable system_table() {
    return {
        .GetRecommendedRenderTargetSize = render_target_size,
        .GetProjectionMatrix = projection_matrix,
        .GetProjectionRaw = raw_projection,
        .GetEyeToHeadTransform =
            [](EVREye eye) { return valve_matrix(host().standing.views[eye].eye_to_head); },
        .GetTimeSinceLastVsync =
            [](float*, std::uint64_t*) { return !host().has_quirk("no_refresh_count"); },
        .GetOutputDevice = output_device,
        .GetSeatedZeroPoseToStandingAbsoluteTrackingPose =
            [] {
                if (host().has_quirk("bad_seat")) return HmdMatrix34_t{{{NAN, NAN, NAN, NAN}}};
                return valve_matrix(host().model.origin(ReferenceSpace::local) *
                                    inverse(host().model.origin(ReferenceSpace::stage)));
            },
        .GetRawZeroPoseToStandingAbsoluteTrackingPose =
            [] { return valve_matrix(inverse(host().model.origin(ReferenceSpace::stage))); },
        .GetTrackedDeviceActivityLevel =
            [](TrackedDeviceIndex_t) {
                return host().standing.is_shown()
                           ? EDeviceActivityLevel_k_EDeviceActivityLevel_UserInteraction
                           : EDeviceActivityLevel_k_EDeviceActivityLevel_Standby;
            },
        .GetTrackedDeviceIndexForControllerRole =
            [](ETrackedControllerRole role) {
                return role == ETrackedControllerRole_TrackedControllerRole_LeftHand ? left_device
                                                                                     : right_device;
            },
        .GetTrackedDeviceClass = device_class,
        .IsTrackedDeviceConnected = is_connected,
        .GetFloatTrackedDeviceProperty =
            [](TrackedDeviceIndex_t, ETrackedDeviceProperty property, ETrackedPropertyError*) {
                return property == ETrackedDeviceProperty_Prop_DisplayFrequency_Float
                           ? static_cast<float>(host().model.headset().refresh_hz)
                           : 0;
            },
        .GetStringTrackedDeviceProperty = string_property,
        .PollNextEvent = next_event,
        .GetHiddenAreaMesh = hidden_area_mesh,
        .IsInputAvailable = [] { return host().standing.state == SessionState::focused; },
        .ShouldApplicationPause = [] { return host().standing.state != SessionState::focused; },
        .AcknowledgeQuit_Exiting = [] { host().client().has_acknowledged = true; },
        .GetRuntimeVersion = [] { return const_cast<char*>("test runtime"); },
    };
}

VR_IVRChaperone_FnTable chaperone_table() {
    return {.GetPlayAreaSize = [](float* along_x, float* along_z) {
        const Vec2 size = host().model.play_area().value_or(Vec2{});
        *along_x = size.x;
        *along_z = size.y;
        return size.x > 0;
    }};
}

}  // namespace vergence::test::steam
