// Where to put the head when the user has not said.
#pragma once

#include <vergence/interact/colliders.hpp>

namespace vergence::cli {

inline constexpr float standing_eye_height = 1.6F;

/// Exactly, once the prefab has been added to a scene as it is.
Box<World> world_bounds(const Prefab& prefab);

/// Whether a person could be inside something of this size.
bool could_be_room(const Box<World>& bounds);

/// Standing in the most open part of a room. Nothing if no place is walled in.
std::optional<Pose<Head, World>> view_from_inside(const Colliders& colliders,
                                                  const Box<World>& bounds);

/// Standing at the origin, if the scene is a place that was built around it.
std::optional<Pose<Head, World>> view_from_origin(const Colliders& colliders,
                                                  const Box<World>& bounds);

/// In front of it all, far enough back for any headset to show the whole.
Pose<Head, World> view_from_outside(const Box<World>& bounds);

/// The nearest level surface within 3 m below.
std::optional<Point<World>> floor_under(const Colliders& colliders, const Point<World>& head);

}  // namespace vergence::cli
