// What the user can do in the garden.
#pragma once

#include "garden.hpp"
#include "toys.hpp"

namespace demo {

class Demo {
public:
    /// All three must outlive it.
    Demo(App& app, Rig& rig, const Garden& garden);

    /// Call it in each frame, between `Rig::update` and `App::render`.
    void update(const Frame& frame);

    Walker walker;

private:
    void add_signs();

    const Garden& garden_;
    HandModels hands_;
    Physics physics_;
    Grabber grabber_;
    Toys toys_;
    Desk desk_;
    Ui ui_;
    Audio audio_;
    Sound knock_;
    Voice chimes_;
};

}  // namespace demo
