// The keyboard, mouse and gamepad of a desktop window, as a plain value.
#pragma once

#include <cstdint>

#include <vergence/math/vector.hpp>

namespace vergence {

/// Keys go by their place on a US keyboard, so that W, A, S and D lie together in every layout.
// clang-format off
enum class Key : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space,
    left, right, up, down, page_up, page_down,
    shift, control, alt,  // On either side.
};
// clang-format on

enum class MouseButton : std::uint8_t { left, middle, right };

/// Named as on an Xbox controller.
// clang-format off
enum class GamepadButton : std::uint8_t {
    a, b, x, y, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
    up, down, left, right,
};
// clang-format on

template <class Button>
class ButtonSet {
public:
    /// A button that went down and up between two polls counts as down for one.
    bool is_down(Button button) const { return ((down_ | pressed_) & bit(button)) != 0; }
    /// Since the previous poll.
    bool was_pressed(Button button) const { return (pressed_ & bit(button)) != 0; }

    void set(Button button, bool down) {
        if (down) pressed_ |= bit(button) & ~down_;
        down_ = down ? down_ | bit(button) : down_ & ~bit(button);
    }
    void forget_presses() { pressed_ = 0; }

private:
    static std::uint64_t bit(Button button) { return std::uint64_t{1} << static_cast<int>(button); }

    std::uint64_t down_ = 0;
    std::uint64_t pressed_ = 0;
};

struct Mouse {
    ButtonSet<MouseButton> buttons{};
    Vec2 position{};  ///< From (0, 0) at the window's top left to (1, 1) at its bottom right.
    Vec2 motion{};    ///< Pixels since the previous poll: x to the right, y down.
    float wheel = 0;  ///< Notches away from the user since the previous poll.
};

/// All at rest when none is connected.
struct Gamepad {
    bool connected = false;
    ButtonSet<GamepadButton> buttons{};
    Vec2 left_stick{};  ///< From -1 to 1, x to the right and y forwards, with no dead zone.
    Vec2 right_stick{};
    float left_trigger = 0;
    float right_trigger = 0;
};

struct DesktopInput {
    ButtonSet<Key> keys{};
    Mouse mouse{};
    Gamepad gamepad{};
    bool close_requested = false;
};

}  // namespace vergence
