// An application on Monado, and the user who drives it.
#pragma once

#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include <vergence/core/platform.hpp>

#include <vergence/xr/openxr.hpp>

#include "monado/remote.hpp"
#include "support/drawing.hpp"
#include "support/messages.hpp"

namespace vergence::test {

/// Monado runs in real time, so a test says what to wait for rather than for how many frames.
class Monado : public ::testing::Test {
protected:
    void open() {
        options.log = messages.log();
        runtime = open_openxr(options, binding);
        ASSERT_TRUE(until([&] { return frame.hands.right.grip.is_valid(); }));
    }

    /// Runs frames, with nothing submitted, until `condition` holds.
    bool until(const std::function<bool()>& condition) {
        const Duration deadline = platform::steady_time() + seconds(30);
        while (platform::steady_time() < deadline) {
            frame = runtime->wait_frame();
            events.insert(events.end(), frame.events.begin(), frame.events.end());
            if (condition()) return true;
        }
        return false;
    }

    bool send_until(const std::function<bool()>& condition) {
        user.send();
        return until(condition);
    }

    auto count(EventType type) const { return std::ranges::count(events, type, &Event::type); }

    Remote user;
    Messages messages;
    RuntimeOptions options;
    Drawing binding;
    std::unique_ptr<Runtime> runtime;
    Frame frame;
    std::vector<Event> events;
};

template <class Triple>
bool is_near(const Triple& value, Vec3 expected, float tolerance = 1e-4F) {
    return length(value.xyz() - expected) <= tolerance;
}

}  // namespace vergence::test
