// Handles to actions, and what an action reads in one frame.
#pragma once

#include <cstdint>

#include <vergence/xr/tracking.hpp>

namespace vergence {

enum class ActionType : std::uint8_t { button, value, axis2d, pose, haptic };

/// An index into `Actions::all()`. Null by default; a null action is never active.
template <ActionType Type>
struct Action {
    static constexpr ActionType type = Type;
    std::uint32_t index = UINT32_MAX;

    friend constexpr bool operator==(Action, Action) = default;
};

using ButtonAction = Action<ActionType::button>;
using ValueAction = Action<ActionType::value>;
using Axis2dAction = Action<ActionType::axis2d>;
using PoseAction = Action<ActionType::pose>;
using HapticAction = Action<ActionType::haptic>;

/// An index into `Actions::sets()`.
struct ActionSet {
    std::uint32_t index = UINT32_MAX;

    friend constexpr bool operator==(ActionSet, ActionSet) = default;
};

/// What every program has without declaring anything, for each hand of every known controller.
namespace actions {

inline constexpr ActionSet default_set{0};

inline constexpr ButtonAction select{0};  ///< The trigger, past half way.
inline constexpr ButtonAction grab{1};    ///< The grip, past half way.
inline constexpr ValueAction trigger{2};
inline constexpr ValueAction squeeze{3};
inline constexpr Axis2dAction stick{4};  ///< Or the trackpad. X is right, Y is forward.
inline constexpr ButtonAction stick_click{5};
inline constexpr ButtonAction primary{6};    ///< A or X.
inline constexpr ButtonAction secondary{7};  ///< B or Y.
inline constexpr ButtonAction menu{8};
/// These three work even while the default set is switched off.
inline constexpr PoseAction grip{9};
inline constexpr PoseAction aim{10};
inline constexpr HapticAction vibration{11};

}  // namespace actions

/// An action is inactive, and reads zero, while nothing is bound to it, its controller is lost, its
/// set is off or hidden by a higher one, or the application has no focus.
template <class Value>
struct ActionState {
    Value value{};
    Value delta{};  ///< Since the previous frame.
    bool active = false;
    bool changed = false;
    /// A value or axis counts as down past its threshold.
    bool down = false;
    /// Went down in this frame. Not set for an input that was already held when it became active.
    bool pressed = false;
    /// Stopped being down in this frame. If `active` is false, the user did not let go.
    bool released = false;

    friend bool operator==(const ActionState&, const ActionState&) = default;
};

/// One action, in a form that holds any type: a button or value uses only `x`.
struct ActionStates {
    PerHand<ActionState<Vec2>> hands{};
    /// The strongest of the hands and of any other device that is bound.
    ActionState<Vec2> any{};

    friend bool operator==(const ActionStates&, const ActionStates&) = default;
};

struct ActionPose {
    PoseAction action{};
    PerHand<Tracked<Model>> hands{};

    friend bool operator==(const ActionPose&, const ActionPose&) = default;
};

}  // namespace vergence
