// Showing the user their controllers and hands.
#pragma once

#include <vergence/core/log.hpp>
#include <vergence/rig/rig.hpp>
#include <vergence/xr/runtime.hpp>

namespace vergence {

enum class ControllerLook : std::uint8_t {
    none,      ///< The controller is lost, or the hand is bare.
    built_in,  ///< Also while the runtime's model loads, or if it is broken.
    from_runtime,
};

struct HandModelSettings {
    bool runtime_models = true;  ///< Otherwise every controller is the built-in one.
    Material skin{.base_color{0.55F, 0.6F, 0.7F}, .roughness = 0.45F};
    Log log{};
};

/// Draws each controller with its buttons moving, and each hand whose fingers are tracked. The
/// nodes are under the rig's grips, so they get the late poses. The rig and runtime must outlive
/// it.
class HandModels {
public:
    HandModels(Rig& rig, Runtime& runtime, HandModelSettings settings = {});
    HandModels(const HandModels&) = delete;
    HandModels& operator=(const HandModels&) = delete;
    ~HandModels();

    /// Call it in each frame, after `Rig::update`.
    void update(const Frame& frame);

    /// Holds all that is drawn for the hand. Disable it to hide that.
    Node root(Hand hand) const;
    ControllerLook look(Hand hand) const;
    /// The controller that is shown, with its parts under it by name. Null if there is none.
    Node controller(Hand hand) const;
    /// Whether the last `update` changed `controller`.
    bool has_changed(Hand hand) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
