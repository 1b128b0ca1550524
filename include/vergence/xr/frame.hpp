// All that a runtime knows at one display time, as a plain value in house axes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <vergence/core/view.hpp>
#include <vergence/xr/action_state.hpp>

namespace vergence {

enum class SessionState : std::uint8_t {
    disconnected,  ///< There is no runtime or no headset, for now.
    paused,        ///< The headset is off or asleep.
    visible,       ///< Shown, but input goes elsewhere, such as to the system's menu.
    focused,
};

enum class EventType : std::uint8_t {
    started,  ///< Shown for the first time.
    paused,
    resumed,  ///< Shown again, after `paused` or `runtime_lost`.
    focus_lost,
    focus_gained,
    controller_lost,  ///< Noticed only with focus: without it, no hand is tracked.
    controller_found,
    profile_changed,
    recentered,
    mask_changed,
    runtime_lost,
    quit,
};

struct Event {
    EventType type{};
    Hand hand{};  ///< For the controller and profile events.
    /// For `recentered`: where the new stage stands in the old one.
    Pose<Stage, Stage> new_to_old{};

    friend bool operator==(const Event&, const Event&) = default;
};

struct Frame {
    Duration time{};    ///< When it will be shown, counted from the runtime's first frame.
    Duration delta{};   ///< Since the previous frame's `time`. Advance the simulation by this.
    Duration period{};  ///< Of the display.
    std::uint32_t missed = 0;  ///< Refreshes that went by without a frame, just before this one.
    SessionState state = SessionState::disconnected;
    bool should_render = false;

    Tracked<Head> head{};
    PerView<View> views{};
    PerHand<HandState> hands{};
    /// The interaction profile of what each hand holds or last held. Empty if there was nothing.
    PerHand<std::string> profiles{};
    PerHand<std::optional<HandSkeleton>> skeletons{};  ///< While fingers are tracked.
    Tracked<Aim> gaze{};                               ///< The eyes look along +Y.
    std::vector<Tracker>
        trackers{};  ///< Every one seen so far, in the order of their roles' names.
    std::vector<ActionStates> actions{};  ///< By index. Read them with `input`.
    std::vector<ActionPose> poses{};      ///< Of declared pose actions. Read them with `input`.
    std::vector<Event> events{};

    /// With no hand, the strongest of all the devices that are bound.
    ActionState<float> input(ButtonAction action, std::optional<Hand> hand = {}) const;
    ActionState<float> input(ValueAction action, std::optional<Hand> hand = {}) const;
    ActionState<Vec2> input(Axis2dAction action, std::optional<Hand> hand = {}) const;
    Tracked<Model> input(PoseAction action, Hand hand) const;

    bool is_shown() const {
        return state == SessionState::visible || state == SessionState::focused;
    }
    bool has(EventType type) const {
        for (const Event& event : events) {
            if (event.type == type) return true;
        }
        return false;
    }
    friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace vergence
