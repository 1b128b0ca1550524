#include "xr/openvr/api.hpp"

#include <filesystem>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"
#include "core/paths.hpp"

namespace vergence::openvr {
namespace {

template <class Function>
Function* loader_function(const char* name) {
    void* found = platform::library_function("openvr_api", name);
    if (found == nullptr) {
        fail(ErrorCode::no_runtime,
             "the OpenVR loader, openvr_api, is not installed; on Debian it is libopenvr-api1, in "
             "contrib, and on Windows it goes beside the program");
    }
    return reinterpret_cast<Function*>(found);
}

[[noreturn]] void refuse_start(EVRInitError error) {
    using Describe = const char*(EVRInitError);
    const std::string reason =
        loader_function<Describe>("VR_GetVRInitErrorAsEnglishDescription")(error);
    if (error == EVRInitError_VRInitError_Init_HmdNotFound ||
        error == EVRInitError_VRInitError_Init_HmdNotFoundPresenceFailed ||
        error == EVRInitError_VRInitError_Driver_WirelessHmdNotConnected) {
        fail(ErrorCode::no_headset, "OpenVR finds no headset: {}; plug it in and switch it on",
             reason);
    }
    fail(ErrorCode::no_runtime, "OpenVR did not start: {}; install SteamVR, and start it once",
         reason);
}

// The loader would find the same, but print to standard error at every start of every program.
bool lacks_path_registry() {
    using platform::environment_variable;
    if (environment_variable("VR_OVERRIDE") || environment_variable("VR_PATHREG_OVERRIDE"))
        return false;
#ifdef _WIN32
    const std::optional<std::string> folder = environment_variable("LOCALAPPDATA");
#else
    const std::optional<std::string> folder =
        environment_variable("XDG_CONFIG_HOME")
            .value_or(environment_variable("HOME").value_or("") + "/.config");
#endif
    std::error_code ignored;
    return folder && !exists(to_path(*folder + "/openvr/openvrpaths.vrpath"), ignored);
}

template <class Table>
void find_table(Table*& table, const char* version) {
    EVRInitError error = EVRInitError_VRInitError_None;
    const std::string name = std::string("FnTable:") + version;
    table = static_cast<Table*>(loader_function<void*(const char*, EVRInitError*)>(
        "VR_GetGenericInterface")(name.c_str(), &error));
    if (table == nullptr) {
        fail(ErrorCode::no_runtime, "the OpenVR runtime lacks {} (error {}); update it", version,
             static_cast<int>(error));
    }
}

template <std::size_t Count>
std::string named(const char* prefix, int code, int first,
                  const std::array<const char*, Count>& names) {
    if (code < first || code >= first + static_cast<int>(Count))
        return fmt::format("{} {}", prefix, code);
    return fmt::format("{}_{}", prefix, names[code - first]);
}

}  // namespace

Api::Api() {
    if (lacks_path_registry()) refuse_start(EVRInitError_VRInitError_Init_PathRegistryNotFound);
    // Initialising would launch all of SteamVR, only to find the same.
    if (loader_function<bool()>("VR_IsRuntimeInstalled")() &&
        !loader_function<bool()>("VR_IsHmdPresent")()) {
        refuse_start(EVRInitError_VRInitError_Init_HmdNotFoundPresenceFailed);
    }
    auto* const shut_down = loader_function<void()>("VR_ShutdownInternal");
    EVRInitError error = EVRInitError_VRInitError_None;
    loader_function<std::uint32_t(EVRInitError*, EVRApplicationType, const char*)>(
        "VR_InitInternal2")(&error, EVRApplicationType_VRApplication_Scene, nullptr);
    if (error != EVRInitError_VRInitError_None) refuse_start(error);
    shut_down_ = {nullptr, [shut_down](void*) { shut_down(); }};

    find_table(system, IVRSystem_Version);
    find_table(compositor, IVRCompositor_Version);
    find_table(input, IVRInput_Version);
    find_table(chaperone, IVRChaperone_Version);
    find_table(models, IVRRenderModels_Version);
}

std::string Api::text_property(TrackedDeviceIndex_t device, ETrackedDeviceProperty property) const {
    return read_text([&](char* buffer, std::uint32_t capacity) {
        ETrackedPropertyError error{};
        return system->GetStringTrackedDeviceProperty(device, property, buffer, capacity, &error);
    });
}

std::string error_name(EVRInputError error) {
    constexpr std::array names{"NameNotFound",    "WrongType",         "InvalidHandle",
                               "InvalidParam",    "NoSteam",           "MaxCapacityReached",
                               "IPCError",        "NoActiveActionSet", "InvalidDevice",
                               "InvalidSkeleton", "InvalidBoneCount",  "InvalidCompressedData",
                               "NoData",          "BufferTooSmall",    "MismatchedActionManifest"};
    return named("VRInputError", error, EVRInputError_VRInputError_NameNotFound, names);
}

std::string error_name(EVRCompositorError error) {
    if (error == EVRCompositorError_VRCompositorError_RequestFailed)
        return "VRCompositorError_RequestFailed";
    constexpr std::array names{"IncompatibleVersion",
                               "DoNotHaveFocus",
                               "InvalidTexture",
                               "IsNotSceneApplication",
                               "TextureIsOnWrongDevice",
                               "TextureUsesUnsupportedFormat",
                               "SharedTexturesNotSupported",
                               "IndexOutOfRange",
                               "AlreadySubmitted",
                               "InvalidBounds"};
    return named("VRCompositorError", error,
                 EVRCompositorError_VRCompositorError_IncompatibleVersion, names);
}

Tracked<Model> to_tracked(const TrackedDevicePose_t& pose) {
    if (!pose.bPoseIsValid || !pose.bDeviceIsConnected) return {};
    return {to_pose<Pose<Model, Stage>>(pose.mDeviceToAbsoluteTracking),
            from_openvr<Direction<Stage>>(pose.vVelocity),
            from_openvr<AngularVelocity<Stage>>(pose.vAngularVelocity),
            pose.eTrackingResult == ETrackingResult_TrackingResult_Running_OK ? Tracking::tracked
                                                                              : Tracking::inferred};
}

}  // namespace vergence::openvr
