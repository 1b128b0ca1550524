// Which of OpenVR's devices is what.
#pragma once

#include <vector>

#include "xr/openvr/api.hpp"

namespace vergence::openvr {

struct Controller {
    TrackedDeviceIndex_t index = max_devices;
    std::string profile{};
    std::string model_name{};

    bool is_connected() const { return index < max_devices; }
};

struct TrackerDevice {
    TrackedDeviceIndex_t index;
    const char* role;
};

/// Those that are connected.
struct Devices {
    PerHand<Controller> controllers;
    std::vector<TrackerDevice> trackers;
};

Devices find_devices(const Api& api);
/// Whether the same controllers are still connected. It is cheap enough for every frame.
bool are_current(const Devices& devices, const Api& api);

}  // namespace vergence::openvr
