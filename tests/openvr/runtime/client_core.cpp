// What the OpenVR loader asks of a runtime.
#include <vergence/core/files.hpp>

#include "openvr/runtime/failures.hpp"
#include "simulator/openxr_runtime/export.hpp"

namespace vergence::test::steam {
namespace {

// IVRClientCore_003, which has no header: only the order of the functions matters.
class ClientCore {
public:
    ClientCore() {
        VERGENCE_FALLIBLE(system_, GetFloatTrackedDeviceProperty);
        VERGENCE_FALLIBLE(system_, GetStringTrackedDeviceProperty);
        VERGENCE_FALLIBLE(system_, GetHiddenAreaMesh);
        VERGENCE_FALLIBLE(system_, GetTimeSinceLastVsync);
        VERGENCE_FALLIBLE(chaperone_, GetPlayAreaSize);
        VERGENCE_FALLIBLE(compositor_, WaitGetPoses);
        VERGENCE_FALLIBLE(compositor_, Submit);
        VERGENCE_FALLIBLE(compositor_, GetLastPosePredictionIDs);
        VERGENCE_FALLIBLE(compositor_, GetPosesForFrame);
        VERGENCE_FALLIBLE(input_, SetActionManifestPath);
        VERGENCE_FALLIBLE(input_, GetActionSetHandle);
        VERGENCE_FALLIBLE(input_, GetActionHandle);
        VERGENCE_FALLIBLE(input_, GetInputSourceHandle);
        VERGENCE_FALLIBLE(input_, UpdateActionState);
        VERGENCE_FALLIBLE(input_, GetDigitalActionData);
        VERGENCE_FALLIBLE(input_, GetAnalogActionData);
        VERGENCE_FALLIBLE(input_, GetPoseActionDataForNextFrame);
        VERGENCE_FALLIBLE(input_, GetSkeletalActionData);
        VERGENCE_FALLIBLE(input_, GetSkeletalBoneData);
        VERGENCE_FALLIBLE(input_, TriggerHapticVibrationAction);
        VERGENCE_FALLIBLE(models_, LoadRenderModel_Async);
        VERGENCE_FALLIBLE(models_, LoadTexture_Async);
        VERGENCE_FALLIBLE(models_, GetComponentName);
        VERGENCE_FALLIBLE(models_, GetComponentRenderModelName);
        VERGENCE_FALLIBLE(models_, GetComponentStateForDevicePath);
    }

    virtual EVRInitError init(EVRApplicationType type, const char* /*startup_info*/) {
        Host& state = host(true);
        if (state.model.connection() == Connection::runtime_lost) {
            state.advance();
            return EVRInitError_VRInitError_IPC_ConnectFailed;
        }
        if (is_to_fail("Init")) return EVRInitError_VRInitError_Init_Internal;
        state.require(type == EVRApplicationType_VRApplication_Scene,
                      "only a scene application may submit");
        state.require(!state.current, "shut down before initialising again");
        state.current.emplace();
        ++state.report.sessions;
        return EVRInitError_VRInitError_None;
    }

    virtual void cleanup() {
        Host& state = host();
        if (!state.current) return;
        state.require(state.client().unfreed == 0, "free render models and their textures");
        state.require(state.client().was_told_to_quit == state.client().has_acknowledged,
                      "acknowledge a request to quit, and only that");
        state.current.reset();
        if (!state.settings.report.empty())
            write_file(state.settings.report, state.report.to_json(state.model.haptics()));
    }

    virtual EVRInitError check_interface_version(const char* /*name*/) {
        return EVRInitError_VRInitError_None;
    }

    virtual void* find_interface(const char* name, EVRInitError* error) {
        const std::map<std::string, void*> tables{{"FnTable:IVRSystem_022", &system_},
                                                  {"FnTable:IVRCompositor_027", &compositor_},
                                                  {"FnTable:IVRInput_010", &input_},
                                                  {"FnTable:IVRChaperone_004", &chaperone_},
                                                  {"FnTable:IVRRenderModels_006", &models_}};
        const auto found = is_to_fail("GetGenericInterface") ? tables.end() : tables.find(name);
        *error = found == tables.end() ? EVRInitError_VRInitError_Init_InterfaceNotFound
                                       : EVRInitError_VRInitError_None;
        return found == tables.end() ? nullptr : found->second;
    }

    virtual bool is_headset_present() {
        Host& state = host(true);
        if (state.model.connection() == Connection::session_lost) state.advance();
        return state.model.connection() != Connection::session_lost;
    }

    virtual const char* describe_error(EVRInitError /*error*/) { return "Test runtime error"; }
    virtual const char* name_error(EVRInitError /*error*/) { return "VRInitError_Unknown"; }

private:
    VR_IVRSystem_FnTable system_ = system_table();
    VR_IVRCompositor_FnTable compositor_ = compositor_table();
    VR_IVRInput_FnTable input_ = input_table();
    VR_IVRChaperone_FnTable chaperone_ = chaperone_table();
    VR_IVRRenderModels_FnTable models_ = models_table();
};

}  // namespace
}  // namespace vergence::test::steam

// NOLINTNEXTLINE(readability-identifier-naming): the loader's name for it.
extern "C" VERGENCE_EXPORT void* VRClientCoreFactory(const char* name, int* error) {
    static vergence::test::steam::ClientCore core;
    const bool is_known = std::string_view(name) == "IVRClientCore_003";
    if (error != nullptr) *error = is_known ? 0 : EVRInitError_VRInitError_Init_InterfaceNotFound;
    return is_known ? &core : nullptr;
}
