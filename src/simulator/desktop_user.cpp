#include "simulator/desktop_user.hpp"

#include <cmath>

namespace vergence {
namespace {

constexpr float flying_speed = 2;  // Metres a second.
constexpr float hurry_factor = 4;
constexpr float turning_speed = 120;  // Degrees a second.
constexpr float degrees_per_pixel = 0.2F;
constexpr float pointer_distance = 2.5F;  // Where the hand's ray meets the mouse's, in metres.

struct FaultKey {
    Key key;
    ScriptEvent start;
    ScriptEvent end;
};

constexpr FaultKey fault_keys[] = {
    {Key::digit_1, ScriptEvent::headset_off, ScriptEvent::headset_on},
    {Key::digit_2, ScriptEvent::focus_lost, ScriptEvent::focus_gained},
    {Key::digit_3, ScriptEvent::tracking_lost, ScriptEvent::tracking_found},
    {Key::digit_4, ScriptEvent::left_lost, ScriptEvent::left_found},
    {Key::digit_5, ScriptEvent::right_lost, ScriptEvent::right_found},
    {Key::digit_6, ScriptEvent::runtime_lost, ScriptEvent::runtime_back}};

template <class Button>
float button_axis(const ButtonSet<Button>& buttons, Button minus, Button plus) {
    return (buttons.is_down(plus) ? 1.0F : 0.0F) - (buttons.is_down(minus) ? 1.0F : 0.0F);
}

template <class Button>
Vec2 button_stick(const ButtonSet<Button>& buttons, Button left, Button right, Button back,
                  Button forward) {
    return normalize(Vec2{button_axis(buttons, left, right), button_axis(buttons, back, forward)});
}

Vec2 without_dead_zone(Vec2 stick) {
    constexpr float dead_zone = 0.15F;
    const float push = std::clamp((length(stick) - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
    return normalize(stick) * push;
}

// The window shows the two wide views side by side.
Direction<Head> ray_under(Vec2 position, const PerView<View>& views) {
    const float across = std::clamp(position.x, 0.0F, 0.9999F) * (views.size() > 1 ? 2.0F : 1.0F);
    const View& view = views[static_cast<std::size_t>(across)];
    const Tangents& edges = view.tangents;
    return normalize(Direction<Eye>{edges.left + (across - std::floor(across)) * edges.width(), 1,
                                    edges.up - position.y * edges.height()} *
                     view.eye_to_head);
}

}  // namespace

std::string_view desktop_controls_help() {
    return "Head:    W A S D move, Q and E sink and rise, Shift hurries, drag with the right "
           "button\n"
           "Hand:    the mouse points, the wheel reaches, Tab changes hands, T tracks fingers\n"
           "Buttons: left button trigger, G or middle button grip, Z and X buttons, C stick, M "
           "menu\n"
           "Sticks:  I J K L left, arrow keys right\n"
           "Faults:  1 headset, 2 focus, 3 tracking, 4 left, 5 right, 6 runtime, R recentre\n"
           "Gamepad: as the controllers; the D-pad looks, and Back makes the sticks fly the head";
}

ScriptStep DesktopUser::step(const DesktopInput& input, const HeadsetModel& model,
                             Duration elapsed) {
    if (input.keys.was_pressed(Key::tab)) {
        pointing_hand_ = pointing_hand_ == Hand::left ? Hand::right : Hand::left;
    }
    tracks_fingers_ = tracks_fingers_ || input.keys.was_pressed(Key::t);
    gamepad_flies_ = gamepad_flies_ != input.gamepad.buttons.was_pressed(GamepadButton::back);
    reach_ = std::clamp(reach_ + input.mouse.wheel * 0.05F, 0.15F, 1.5F);
    if (input.mouse.motion != Vec2{} && !input.mouse.buttons.is_down(MouseButton::right)) {
        pointer_ = ray_under(input.mouse.position, model.headset().views);
    }

    // A long stall must not fling the head across the room.
    const auto time = static_cast<float>(std::min(elapsed.seconds(), 0.5));
    ScriptStep step{.head = move_head(input, model.room().head, time)};
    for (const Hand hand : both_hands) {
        step.hands[hand] = place_hand(hand) * *step.head;
        if (model.room().profiles[hand] == touch_profile) press(input, hand, step);
    }
    toggle_faults(input, step);
    return step;
}

Pose<Head, Stage> DesktopUser::move_head(const DesktopInput& input, Pose<Head, Stage> head,
                                         float elapsed) {
    using enum GamepadButton;
    const Gamepad& pad = input.gamepad;
    Vec2 look = button_stick(pad.buttons, left, right, down, up);
    Vec3 move = extend(button_stick(input.keys, Key::a, Key::d, Key::s, Key::w),
                       button_axis(input.keys, Key::q, Key::e));
    if (gamepad_flies_) {
        look += without_dead_zone(pad.right_stick);
        move += extend(without_dead_zone(pad.left_stick), pad.right_trigger - pad.left_trigger);
    }
    look = look * (turning_speed * elapsed);
    if (input.mouse.buttons.is_down(MouseButton::right)) {
        look += input.mouse.motion * Vec2{1, -1} * degrees_per_pixel;
    }

    Heading heading = to_heading(head.rotation);
    if (look != Vec2{}) {
        heading.yaw -= degrees(look.x);
        heading.pitch = std::clamp(heading.pitch + degrees(look.y), -89_deg, 89_deg);
        head.rotation = to_quaternion(heading);
    }
    const float speed = flying_speed * (input.keys.is_down(Key::shift) ? hurry_factor : 1);
    head.position += Direction<Stage>(rotate(move, rotation_z(heading.yaw)) * (speed * elapsed));
    return head;
}

Pose<Grip, Head> DesktopUser::place_hand(Hand hand) const {
    const Point<Head> shoulder{hand == Hand::left ? -0.18F : 0.18F, 0, -0.2F};
    if (hand != pointing_hand_) return {shoulder + forward_in<Head> * 0.4F};
    const Direction<Head> ray = normalize(Point<Head>() + pointer_ * pointer_distance - shoulder);
    const Heading heading{radians(std::atan2(-ray.x, ray.y)),
                          radians(std::atan2(ray.z, std::hypot(ray.x, ray.y)))};
    return {shoulder + ray * reach_, to_quaternion(heading)};
}

void DesktopUser::press(const DesktopInput& input, Hand hand, ScriptStep& step) const {
    using enum GamepadButton;
    const bool is_left = hand == Hand::left;
    const bool points = hand == pointing_hand_;
    const Gamepad& pad = input.gamepad;
    const auto held = [&](Key key, GamepadButton button) {
        return (points && input.keys.is_down(key)) || pad.buttons.is_down(button) ? 1.0F : 0.0F;
    };
    const auto clicked = [&](MouseButton button) {
        return points && input.mouse.buttons.is_down(button) ? 1.0F : 0.0F;
    };

    Vec2 stick = is_left ? button_stick(input.keys, Key::j, Key::l, Key::k, Key::i)
                         : button_stick(input.keys, Key::left, Key::right, Key::down, Key::up);
    float trigger = clicked(MouseButton::left);
    if (!gamepad_flies_) {
        if (stick == Vec2{}) stick = without_dead_zone(is_left ? pad.left_stick : pad.right_stick);
        trigger = std::clamp(is_left ? pad.left_trigger : pad.right_trigger, trigger, 1.0F);
    }
    const float squeeze = std::max(held(Key::g, is_left ? left_shoulder : right_shoulder),
                                   clicked(MouseButton::middle));
    const float primary = held(Key::z, is_left ? x : a);

    const auto set = [&](const char* name, Vec2 value) {
        step.input.push_back({user_path(hand) + "/input/" + name, value});
    };
    set("thumbstick", max(min(stick, {1, 1}), {-1, -1}));
    set("thumbstick/click", {held(Key::c, is_left ? left_stick : right_stick)});
    set("trigger", {trigger});
    set("squeeze", {squeeze});
    set(is_left ? "x" : "a", {primary});
    set(is_left ? "y" : "b", {held(Key::x, is_left ? y : b)});
    if (is_left) {
        set("menu", {input.keys.is_down(Key::m) || pad.buttons.is_down(start) ? 1.0F : 0.0F});
    }
    if (tracks_fingers_)
        step.fingers[hand] = FingerCurls{primary, trigger, squeeze, squeeze, squeeze};
}

void DesktopUser::toggle_faults(const DesktopInput& input, ScriptStep& step) {
    for (std::size_t i = 0; i < is_faulty_.size(); ++i) {
        if (!input.keys.was_pressed(fault_keys[i].key)) continue;
        is_faulty_[i] = !is_faulty_[i];
        step.events.push_back(is_faulty_[i] ? fault_keys[i].start : fault_keys[i].end);
    }
    if (input.keys.was_pressed(Key::r)) step.events.push_back(ScriptEvent::recenter);
}

}  // namespace vergence
