// The declared actions through SteamVR Input.
#pragma once

#include <vergence/xr/runtime.hpp>

#include "core/temporary_folder.hpp"
#include "xr/openvr/devices.hpp"
#include "xr/openvr/origin.hpp"

namespace vergence::openvr {

class Input {
public:
    /// Sets the manifest, which must come before any event is polled.
    Input(const Api& api, const RuntimeOptions& options);

    void sync(const std::vector<bool>& active_sets);
    void read(const std::vector<bool>& active_sets, const Devices& devices, const Origin& origin,
              Frame& reading) const;
    void pulse(Hand hand, const Vibration& vibration) const;
    VRInputValueHandle_t source(Hand hand) const { return sources_[hand]; }

private:
    struct Handles {
        VRActionHandle_t action = 0;
        VRActionHandle_t older_pose = 0;
    };

    ActionState<Vec2> read_state(VRActionHandle_t action, ActionType type,
                                 VRInputValueHandle_t device) const;
    Tracked<Model> read_pose(VRActionHandle_t action, VRInputValueHandle_t device) const;
    Tracked<Model> read_pose(PoseAction action, Hand hand) const;
    std::optional<HandSkeleton> read_skeleton(Hand hand, const Origin& origin) const;

    const Api& api_;
    const Actions& declared_;
    TemporaryFolder folder_;  ///< SteamVR reads the manifest again whenever the user rebinds.
    PerHand<VRInputValueHandle_t> sources_;
    PerHand<VRActionHandle_t> skeletons_;
    std::vector<VRActiveActionSet_t> sets_;  ///< As declared, and then our own.
    std::vector<VRActiveActionSet_t> active_;
    std::vector<Handles> actions_;
};

}  // namespace vergence::openvr
