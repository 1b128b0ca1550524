// Monado's remote driver, through which a test is the user. All of it is in OpenXR's axes.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>

namespace vergence::test {

struct RemotePose {
    std::array<float, 4> rotation{0, 0, 0, 1};
    std::array<float, 3> position{};
};

/// About OpenXR's +Y, which is up.
inline std::array<float, 4> turned_left(float angle_degrees) {
    const float half = angle_degrees * std::numbers::pi_v<float> / 360;
    return {0, std::sin(half), 0, std::cos(half)};
}

struct RemoteView {
    float left, right, up, down;  ///< In radians.
    RemotePose eye_to_head;
    std::uint32_t padding;
};

struct RemoteHand {
    RemotePose pose;
    std::array<float, 3> velocity, angular_velocity;
    std::array<float, 5> curls;
    float trigger, squeeze, squeeze_force;
    std::array<float, 2> stick;
    float pad_force;
    std::array<float, 2> pad;
    bool has_fingers, active, system_click, system_touch, a_click, a_touch, b_click, b_touch;
    bool trigger_click, trigger_touch, stick_click, stick_touch, pad_touch;
};

struct RemoteState {
    std::array<char, 8> header;
    std::array<RemoteView, 2> views;
    RemotePose head;
    bool has_views;
    RemoteHand left, right;
};

static_assert(sizeof(RemoteState) == 376);

/// Connects to the driver of the surrounding `with-monado`, and starts from its resting state with
/// both controllers on and no fingers tracked.
class Remote : public RemoteState {
public:
    Remote();
    Remote(const Remote&) = delete;
    Remote& operator=(const Remote&) = delete;
    ~Remote();

    void send() const;

private:
    int socket_ = -1;
};

/// "kill" or "start". A `Remote` does not outlast the first.
void tell_service(const std::string& what);

}  // namespace vergence::test
