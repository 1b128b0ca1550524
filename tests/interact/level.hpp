// A walker on a simulated user, with somewhere to walk.
#pragma once

#include <algorithm>

#include <vergence/interact/walker.hpp>
#include <vergence/testing/session.hpp>

#include "support/places.hpp"

namespace vergence::test {

/// Starts with a floor at height 0, 40 m across. Add to it, then call `start`.
struct Level : testing::Session {
    explicit Level(testing::SessionOptions options = {}) : Session(std::move(options)) {}

    Node box(const Vec3& low, const Vec3& high) { return add_box(scene, low, high); }

    /// Rises along +Y from `y`, for 4 m of its own length.
    Node ramp(float y, Angle slope) {
        return scene.add_node({.mesh = scene.add(make_plane({4, 4})),
                               .position = {0, y + 2 * cos(slope), 2 * sin(slope)},
                               .rotation = rotation_x(slope)});
    }

    /// Runs the first frame, whose time is 0.
    void start(const WalkerSettings& settings = {}) {
        walker.emplace(rig, settings);
        each_frame([this](const Frame& frame) {
            walker->update(frame);
            events.insert(events.end(), walker->events().begin(), walker->events().end());
        });
        step();
    }

    void walk(const Vec2& stick, double time) {
        push_stick(Hand::left, stick);
        step(seconds(time));
        push_stick(Hand::left, {});
    }

    /// Moves the head in a straight line, over half a second.
    void glide_head(const Point<Stage>& target) {
        const Point<Stage> from = frame().head.position;
        for (int part = 1; part <= 40; ++part) {
            move_head(lerp(from, target, static_cast<float>(part) / 40));
            step();
        }
    }

    Point<World> head() const { return rig.head().position; }
    float fade() const { return scene.overlays().fade.a; }
    long count(WalkerEventType type) const {
        return std::ranges::count(events, type, &WalkerEvent::type);
    }

    Node floor = box({-20, -20, -1}, {20, 20, 0});
    std::optional<Walker> walker;
    std::vector<WalkerEvent> events;
};

}  // namespace vergence::test
