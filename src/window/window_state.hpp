#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_video.h>

#include <vergence/window/window.hpp>

namespace vergence {

struct Window::State {
    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    void find_gamepad();

    SDL_Window* window = nullptr;
    SDL_GameController* gamepad = nullptr;
    bool has_gamepad_support = false;
    DesktopInput input;
};

}  // namespace vergence
