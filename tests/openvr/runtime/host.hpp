// The state of the test runtime. OpenVR's function tables carry no context, so there is one.
//
// It is set up like the simulator's OpenXR runtime, and writes the same report.
// VERGENCE_TEST_QUIRKS lists ways in which it should differ from a healthy SteamVR.
#pragma once

#include <deque>
#include <map>

#include <openvr_capi.h>

#include "simulator/model.hpp"
#include "simulator/openxr_runtime/report.hpp"
#include "simulator/runtime_settings.hpp"

namespace vergence::test::steam {

/// Not in the order of the hands, which an application must not assume.
inline constexpr TrackedDeviceIndex_t right_device = 3, left_device = 5, first_tracker = 7;

struct SourceBinding {
    std::string controller_type, action, path, mode, input;
};

struct ActionReading {
    bool active = false;
    Vec2 value{};
    std::string pose{};
};

/// All that dies at shutdown.
struct Client {
    std::deque<VREvent_t> events{};
    bool has_polled = false;
    bool has_waited = false;
    std::array<bool, 2> has_submitted{};
    std::array<Image, 2> pictures{};
    std::optional<HmdMatrix34_t> latest_head{};
    bool was_told_to_quit = false;
    bool has_acknowledged = false;
    std::uint64_t output_device = 0;

    std::map<std::string, std::string> action_types{};
    std::vector<SourceBinding> bindings{};
    std::vector<std::string> names{""};  ///< By handle.
    std::map<std::string, PerHand<ActionReading>> readings{};

    std::map<std::string, int> load_polls{};
    int unfreed = 0;
    std::deque<std::vector<HmdVector2_t>> meshes{};
};

struct Host {
    explicit Host(const RuntimeSettings& chosen);

    void advance();
    void send(EVREventType type, TrackedDeviceIndex_t device = 0);
    /// Notes a broken rule unless `holds`, which it returns.
    bool require(bool holds, const std::string& rule);
    Client& client();
    bool has_quirk(std::string_view name) const { return quirks.find(name) != quirks.npos; }

    std::string controller_type(Hand hand) const;
    /// Where the controller's own origin is, which is not where it is gripped.
    Tracked<Model> controller(Hand hand) const;
    TrackedDevicePose_t device_pose(TrackedDeviceIndex_t device) const;

    RuntimeSettings settings;
    std::string quirks;
    HeadsetModel model;
    Frame standing;  ///< The model's reading in the standing universe.
    openxr_runtime::Report report;
    std::optional<Client> current;
};

/// It starts afresh when the settings in the environment have changed.
Host& host(bool may_restart = false);

std::optional<Hand> hand_of(TrackedDeviceIndex_t device);
/// As OpenVR returns text: the size that is needed, and the text if it fits.
std::uint32_t give_text(std::string_view text, char* buffer, std::uint32_t capacity);

VR_IVRSystem_FnTable system_table();
VR_IVRChaperone_FnTable chaperone_table();
VR_IVRCompositor_FnTable compositor_table();
VR_IVRInput_FnTable input_table();
VR_IVRRenderModels_FnTable models_table();

}  // namespace vergence::test::steam
