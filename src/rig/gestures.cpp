#include <vergence/rig/gestures.hpp>

namespace vergence {

Presses PressDetector::update(const ActionState<float>& button, Duration time) {
    Presses presses;
    if (!button.active) {
        *this = PressDetector(timing_);
        return presses;
    }
    if (tapped_at_ && !pressed_at_ && time - *tapped_at_ > timing_.double_click) {
        presses.click = true;
        tapped_at_.reset();
    }
    if (button.pressed) pressed_at_ = time;
    if (!pressed_at_) return presses;

    if (!button.down) {
        presses.tap = !holding_;
        presses.double_click = presses.tap && tapped_at_;
        tapped_at_ = presses.tap && !presses.double_click ? std::optional(time) : std::nullopt;
        pressed_at_.reset();
        holding_ = false;
        return presses;
    }
    const Duration held = time - *pressed_at_;
    presses.holding = held >= timing_.long_press;
    presses.long_press = presses.holding && !holding_;
    presses.progress = presses.holding ? 1 : static_cast<float>(held / timing_.long_press);
    holding_ = presses.holding;
    if (presses.long_press && tapped_at_) {
        presses.click = true;
        tapped_at_.reset();
    }
    return presses;
}

}  // namespace vergence
