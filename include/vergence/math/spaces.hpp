// Spaces: the names that points and transforms carry in their types.
#pragma once

#include <vergence/math/axes.hpp>

namespace vergence {

/// Declare a space in one line: `struct Cockpit : vergence::Space<> {};`. The default axes are the
/// house world's: X right, Y forward, Z up, in metres.
template <const Axes& Convention = axes::house_world>
struct Space {
    static constexpr Axes axes = Convention;
    static_assert(Convention.is_valid(), "right, up and forward must be three different axes");
};

struct World : Space<> {};
struct Model : Space<> {};   ///< A node's own space, which its mesh is in.
struct Parent : Space<> {};  ///< A node's parent's space: the world, for a node with no parent.
struct Stage : Space<> {};   ///< The user's room, with its origin on the floor.
struct Head : Space<> {};    ///< Between the eyes.
struct Eye : Space<> {};
struct Grip : Space<> {};  ///< In the closed fist.
struct Aim : Space<> {};   ///< At the start of the pointing ray, which runs along +Y.
struct Camera : Space<axes::house_camera> {};
struct Clip : Space<axes::house_camera> {};

}  // namespace vergence
