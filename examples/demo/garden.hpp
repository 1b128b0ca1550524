// A terrace in the sea, with stairs and a lift up to a small temple.
#pragma once

#include "palette.hpp"

namespace demo {

/// The floor is at a height of 0, and it is best seen from the origin, looking along +Y.
class Garden {
public:
    explicit Garden(Scene& scene);

    /// Moves the lift and the waves, and turns the rings by that much more.
    void animate(Duration time, Angle ring_turn) const;
    /// From 0 in the morning to 1 at sunset.
    void set_time_of_day(float time) const;

    const Palette palette;
    const Node ground;  ///< All that is solid is under it, these two included.
    const Node parapet;
    const Node lift;
    const Node rings;  ///< They float in the temple.

private:
    void place(MeshId mesh, MaterialId material, const Point<Parent>& middle, const Vec3& size,
               Node parent) const;
    void add_terraces() const;
    void add_temple() const;
    void add_pergola() const;
    void add_plants() const;
    void add_sea() const;

    Scene& scene_;
    const MeshId ball_;
    const MeshId drum_;
};

}  // namespace demo
