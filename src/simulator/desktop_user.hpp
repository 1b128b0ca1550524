// A user who is played with mouse, keyboard and gamepad.
#pragma once

#include <vergence/math/heading.hpp>
#include <vergence/window/input.hpp>

#include "simulator/model.hpp"

namespace vergence {

class DesktopUser {
public:
    /// What the user does in the `elapsed` time since the model's current refresh.
    ScriptStep step(const DesktopInput& input, const HeadsetModel& model, Duration elapsed);

private:
    Pose<Head, Stage> move_head(const DesktopInput& input, Pose<Head, Stage> head, float elapsed);
    Pose<Grip, Head> place_hand(Hand hand) const;
    void press(const DesktopInput& input, Hand hand, ScriptStep& step) const;
    void toggle_faults(const DesktopInput& input, ScriptStep& step);

    Hand pointing_hand_ = Hand::right;
    Direction<Head> pointer_ = forward_in<Head>;
    float reach_ = 0.4F;
    bool gamepad_flies_ = false;
    bool tracks_fingers_ = false;
    std::array<bool, 6> is_faulty_{};
};

}  // namespace vergence
