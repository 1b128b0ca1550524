// All that a runtime knows at one display time, as a plain value in house axes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <vergence/core/view.hpp>

namespace vergence {

enum class Hand : std::uint8_t { left, right };

inline constexpr std::array both_hands{Hand::left, Hand::right};

template <class T>
struct PerHand {
    T left{};
    T right{};

    T& operator[](Hand hand) { return hand == Hand::left ? left : right; }
    const T& operator[](Hand hand) const { return hand == Hand::left ? left : right; }
    friend bool operator==(const PerHand&, const PerHand&) = default;
};

enum class Tracking : std::uint8_t {
    lost,      ///< The pose is the last one known, and the velocities are zero.
    inferred,  ///< The runtime is guessing.
    tracked,
};

/// A pose in the room, with how it is moving.
template <class Space>
struct Tracked : Pose<Space, Stage> {
    Direction<Stage> velocity{};
    AngularVelocity<Stage> angular_velocity{};
    Tracking tracking = Tracking::lost;

    bool is_valid() const { return tracking != Tracking::lost; }
    friend bool operator==(const Tracked&, const Tracked&) = default;
};

struct HandState {
    Tracked<Grip> grip{};
    Tracked<Aim> aim{};

    friend bool operator==(const HandState&, const HandState&) = default;
};

enum class SessionState : std::uint8_t {
    disconnected,  ///< There is no runtime or no headset, for now.
    paused,        ///< The headset is off or asleep.
    visible,       ///< Shown, but input goes elsewhere, such as to the system's menu.
    focused,
};

enum class EventType : std::uint8_t {
    started,
    paused,
    resumed,
    focus_lost,
    focus_gained,
    controller_lost,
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
    std::vector<Event> events{};

    bool has(EventType type) const {
        for (const Event& event : events) {
            if (event.type == type) return true;
        }
        return false;
    }
    friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace vergence
