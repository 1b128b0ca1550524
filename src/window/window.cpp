#include <algorithm>
#include <optional>
#include <utility>

#include <SDL.h>
#include <SDL_vulkan.h>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"
#include "window/window_state.hpp"

namespace vergence {
namespace {

[[noreturn]] void fail_to_open() {
    fail(ErrorCode::no_display, "cannot open a window: {}", SDL_GetError());
}

std::optional<Key> key_at(SDL_Scancode code) {
    // Both list the keys in the order of the USB standard.
    static_assert(SDL_SCANCODE_SPACE - SDL_SCANCODE_A == static_cast<int>(Key::space));
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_SPACE) {
        return static_cast<Key>(code - SDL_SCANCODE_A);
    }
    constexpr std::pair<SDL_Scancode, Key> others[] = {
        {SDL_SCANCODE_LEFT, Key::left},      {SDL_SCANCODE_RIGHT, Key::right},
        {SDL_SCANCODE_UP, Key::up},          {SDL_SCANCODE_DOWN, Key::down},
        {SDL_SCANCODE_PAGEUP, Key::page_up}, {SDL_SCANCODE_PAGEDOWN, Key::page_down},
        {SDL_SCANCODE_LSHIFT, Key::shift},   {SDL_SCANCODE_RSHIFT, Key::shift},
        {SDL_SCANCODE_LCTRL, Key::control},  {SDL_SCANCODE_RCTRL, Key::control},
        {SDL_SCANCODE_LALT, Key::alt},       {SDL_SCANCODE_RALT, Key::alt}};
    for (const auto& [place, key] : others) {
        if (place == code) return key;
    }
    return std::nullopt;
}

void take_axis(const SDL_ControllerAxisEvent& event, Gamepad& gamepad) {
    const float value = std::max(static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX, -1.0F);
    if (event.axis == SDL_CONTROLLER_AXIS_LEFTX) gamepad.left_stick.x = value;
    if (event.axis == SDL_CONTROLLER_AXIS_LEFTY) gamepad.left_stick.y = -value;
    if (event.axis == SDL_CONTROLLER_AXIS_RIGHTX) gamepad.right_stick.x = value;
    if (event.axis == SDL_CONTROLLER_AXIS_RIGHTY) gamepad.right_stick.y = -value;
    if (event.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) gamepad.left_trigger = value;
    if (event.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) gamepad.right_trigger = value;
}

void take_motion(const SDL_MouseMotionEvent& event, SDL_Window* window, Mouse& mouse) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    mouse.position = {static_cast<float>(event.x) / static_cast<float>(std::max(width, 1)),
                      static_cast<float>(event.y) / static_cast<float>(std::max(height, 1))};
    mouse.motion += Vec2{static_cast<float>(event.xrel), static_cast<float>(event.yrel)};
}

void take_event(const SDL_Event& event, SDL_Window* window, DesktopInput& input) {
    static_assert(SDL_CONTROLLER_BUTTON_DPAD_RIGHT == static_cast<int>(GamepadButton::right));
    switch (event.type) {
        case SDL_QUIT:
            input.close_requested = true;
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (const auto key = key_at(event.key.keysym.scancode)) {
                input.keys.set(*key, event.key.state == SDL_PRESSED);
            }
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button > SDL_BUTTON_RIGHT) break;
            input.mouse.buttons.set(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                                    event.button.state == SDL_PRESSED);
            break;
        case SDL_MOUSEMOTION:
            take_motion(event.motion, window, input.mouse);
            break;
        case SDL_MOUSEWHEEL:
            input.mouse.wheel += event.wheel.preciseY;
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
            input.gamepad.buttons.set(static_cast<GamepadButton>(event.cbutton.button),
                                      event.cbutton.state == SDL_PRESSED);
            break;
        case SDL_CONTROLLERAXISMOTION:
            take_axis(event.caxis, input.gamepad);
            break;
        default:
            break;
    }
}

}  // namespace

Window::State::State() {
    // Asked with no desktop, SDL would take over the console or open a window that nobody sees.
    if (!platform::has_desktop()) fail(ErrorCode::no_display, "there is no display");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail_to_open();
    has_gamepad_support = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Window::State::~State() {
    if (gamepad != nullptr) SDL_GameControllerClose(gamepad);
    if (window != nullptr) SDL_DestroyWindow(window);
    if (has_gamepad_support) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void Window::State::find_gamepad() {
    if (gamepad != nullptr) {
        if (SDL_GameControllerGetAttached(gamepad) == SDL_TRUE) return;
        SDL_GameControllerClose(std::exchange(gamepad, nullptr));
    }
    for (int index = 0; gamepad == nullptr && index < SDL_NumJoysticks(); ++index) {
        gamepad = SDL_GameControllerOpen(index);
    }
    input.gamepad = {.connected = gamepad != nullptr};
}

Window::Window(const WindowDescription& description) : state_(std::make_unique<State>()) {
    state_->window = SDL_CreateWindow(
        description.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
        static_cast<int>(description.size.width), static_cast<int>(description.size.height),
        SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (state_->window == nullptr) fail_to_open();
    SDL_StopTextInput();  // An input method would swallow held keys.
}

Window::~Window() = default;

const DesktopInput& Window::poll() {
    DesktopInput& input = state_->input;
    input.keys.forget_presses();
    input.mouse.buttons.forget_presses();
    input.gamepad.buttons.forget_presses();
    input.mouse.motion = {};
    input.mouse.wheel = 0;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED) {
            state_->find_gamepad();
        }
        take_event(event, state_->window, input);
    }
    return input;
}

const DesktopInput& Window::input() const {
    return state_->input;
}

PixelSize Window::size() const {
    if ((SDL_GetWindowFlags(state_->window) & SDL_WINDOW_MINIMIZED) != 0) return {};
    int width = 0;
    int height = 0;
    SDL_Vulkan_GetDrawableSize(state_->window, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

std::vector<std::string> Window::surface_extensions() const {
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(state_->window, &count, nullptr);
    std::vector<const char*> names(count);
    if (SDL_Vulkan_GetInstanceExtensions(state_->window, &count, names.data()) == SDL_FALSE) {
        fail_to_open();
    }
    return {names.begin(), names.end()};
}

}  // namespace vergence
