// A grabber on a simulated user, with things to pick up.
#pragma once

#include <algorithm>

#include <vergence/interact/controls.hpp>
#include <vergence/testing/session.hpp>

#include "support/places.hpp"

namespace vergence::test {

/// Has a floor at height 0, and no gravity on anything until it is given a body.
struct BenchTop : testing::Session {
    explicit BenchTop(testing::SessionOptions options = {}) : Session(std::move(options)) {
        physics.add_scenery();
        each_frame([this](const Frame& frame) {
            grabber.update(frame);
            physics.update(frame.delta);
            events.insert(events.end(), grabber.events().begin(), grabber.events().end());
        });
        move_hand(Hand::left, {-2, 0, 1}, {90_deg});
        move_hand(Hand::right, {2, 0, 1}, {-90_deg});
        step();
    }

    Node thing(const Vec3& middle, const Vec3& size = {0.1F, 0.1F, 0.1F},
               const Grabbable& grabbable = {}) {
        const Node node = add_box(scene, middle - size / 2, middle + size / 2);
        grabber.add(node, grabbable);
        return node;
    }

    /// Brings the hand to rest there, and closes it.
    void grab_at(Hand hand, const Point<Stage>& position, const Heading& heading = {}) {
        move_hand(hand, position, heading);
        step(2);
        press(hand, "squeeze");
        step();
    }

    void open(Hand hand) {
        release(hand, "squeeze");
        step();
    }

    /// Moves the hand in a straight line, over that many frames.
    void glide(Hand hand, const Point<Stage>& target, int frames = 20) {
        const Tracked<Grip> from = frame().hands[hand].grip;
        for (int part = 1; part <= frames; ++part) {
            const float share = static_cast<float>(part) / static_cast<float>(frames);
            simulator().move_hand(hand, {lerp(from.position, target, share), from.rotation});
            step();
        }
    }

    Point<World> place_of(Node node) const { return scene.model_to_world(node).position; }

    Node floor = add_box(scene, {-20, -20, -1}, {20, 20, 0});
    Physics physics{scene};
    Colliders walls{scene};
    Grabber grabber{rig, app.runtime(), {.physics = &physics, .walls = &walls}};
    std::vector<GrabEvent> events;
};

}  // namespace vergence::test
