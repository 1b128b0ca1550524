// How a walker moves and is steered. The defaults are the ones that fewest people find sickening.
// Lengths are in the user's real metres, so they grow with the rig's world scale.
#pragma once

#include <optional>

#include <vergence/rig/sticks.hpp>
#include <vergence/scene/overlays.hpp>
#include <vergence/xr/action_state.hpp>

namespace vergence {

/// What pushing the stick forwards follows.
enum class Steering : std::uint8_t { head, hand, none };

enum class Turning : std::uint8_t { snap, smooth, none };

struct WalkerControls {
    Axis2dAction stick = actions::stick;
    DeadZone dead_zone{};
    Hand move_hand = Hand::left;
    Steering steering = Steering::head;
    Hand turn_hand = Hand::right;
    Turning turning = Turning::snap;
    /// Push its stick forwards to aim, roll it to choose a facing, and let go.
    std::optional<Hand> teleport_hand = Hand::right;
    ButtonAction jump{};  ///< None by default.
    ButtonAction climb = actions::grab;
};

/// A capsule from just above the highest step to just above the head.
struct BodySettings {
    float radius = 0.2F;
    float step_height = 0.3F;  ///< Up and down.
    Angle slope_limit = 45_deg;
    /// How far the head may go on while the body is held back, before the rig is pushed back too.
    float max_lean = 0.6F;
    float gravity = 9.81F;
    float jump_height = 0.5F;
};

struct TeleportSettings {
    float launch_speed = 8;     ///< Of the arc, in metres a second. It reaches about 7.5 m.
    float max_back_off = 0.6F;  ///< How far a target without room for the body may be pulled back.
    Duration blink = milliseconds(200);  ///< The jump comes after a third of it, in the dark.
    Color valid_color{0.05F, 0.7F, 1};
    Color invalid_color{1, 0.06F, 0.04F};
};

struct WalkerSettings {
    WalkerControls controls{};
    float speed = 1.5F;  ///< Metres a second, reached at once: it is acceleration that sickens.
    Angle snap_angle = 45_deg;
    Angle turn_per_second = 90_deg;
    BodySettings body{};
    TeleportSettings teleport{};
    /// As it is at full speed or in a full turn. A strength of zero turns it off.
    Vignette vignette{.strength = 0.9F, .inner = 30_deg, .outer = 50_deg};
};

}  // namespace vergence
