// Things to throw, a tower to throw them at, and a desk of controls.
#pragma once

#include "palette.hpp"

namespace demo {

class Toys {
public:
    /// The furniture that they stand on goes under `ground`.
    Toys(const Palette& palette, Node ground, Physics& physics, Grabber& grabber);

    /// Brings back whatever has fallen into the sea.
    void update();
    void tidy_up();

private:
    struct Toy {
        Node node;
        Placement<Model, Parent> home;
    };

    void add(const NodeDescription& look, const RigidBody& body);
    void send_home(const Toy& toy);

    Scene& scene_;
    Physics& physics_;
    Grabber& grabber_;
    std::vector<Toy> toys_;
};

struct Desk {
    /// Its controls lie on `top`, which is tilted towards the user.
    Desk(Scene& scene, const Palette& palette, Node ground, Grabber& grabber);

    Node top;
    PushButton button;
    Slider slider;
    Lever lever;
};

}  // namespace demo
