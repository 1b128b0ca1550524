// A capsule that floats one step's height above its feet, and what it can do among colliders.
//
// Low things pass under the capsule and are found by rays, which is all that steps need. It moves
// in steps far shorter than its radius and is pushed out after each; a step that cannot be pushed
// clear is undone. So its axis never reaches a surface, and nothing can be passed through.
#pragma once

#include <vergence/interact/colliders.hpp>
#include <vergence/interact/walker_settings.hpp>

namespace vergence {

inline Direction<World> level_part(const Direction<World>& direction) {
    return {direction.x, direction.y, 0};
}

inline Direction<World> upwards(float height) {
    return {0, 0, height};
}

class Body {
public:
    explicit Body(const Colliders& colliders) : colliders_(colliders) {}

    /// In world metres.
    BodySettings shape{};
    Point<World> feet{};
    /// What it stands on, with the point at the height of the feet.
    std::optional<Touch> ground{};
    /// The last thing that held back a sideways move. Its reader clears it.
    std::optional<Touch> wall{};
    /// The height gained by stepping up and down, which a view should not follow at once.
    float stepped = 0;

    float height() const { return height_; }
    float least_height() const { return shape.step_height + 2 * shape.radius; }
    float longest_step() const { return shape.radius / 4; }
    Capsule capsule_at(const Point<World>& position) const;
    bool fits_at(const Point<World>& position) const;
    bool is_level_enough(const Touch& touch) const;
    /// What it would stand on there, within a step up or down.
    std::optional<Touch> ground_at(const Point<World>& position) const;

    /// If it `collides`, it grows only as far as there is room.
    void set_height(float wanted, bool collides);
    /// Without any collision. It then stands on what is there, if anything.
    void put_at(const Point<World>& position);
    /// Moves it out of what it overlaps, to the nearest place to stand, if there is one nearby.
    void find_room();

    // These two take offsets up to `longest_step`.

    /// Sideways, sliding along walls. On the ground it follows that, and may lose it.
    void step(const Direction<World>& offset);
    /// Up or down, sliding off edges and steep slopes, and landing on the way down.
    void step_vertically(float offset);

    /// Any distance sideways, until it gets nowhere.
    void walk_towards(const Point<World>& target);
    /// Any distance in any direction, with no regard for the ground.
    void shift(const Direction<World>& offset);

private:
    enum class Push : std::uint8_t { sideways, any_way };

    std::optional<Point<World>> pushed_clear(Point<World> target, Push push);
    bool try_step_on_ground(const Direction<World>& offset);

    const Colliders& colliders_;
    float height_ = 0;
};

}  // namespace vergence
