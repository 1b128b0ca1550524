// Turning sticks, trackpads and hands into movement. Nothing here knows about a runtime or a scene.
#pragma once

#include <cstdint>
#include <optional>

#include <vergence/math/heading.hpp>
#include <vergence/math/spatial.hpp>

namespace vergence {

struct DeadZone {
    float inner = 0.15F;  ///< Up to here a stick reads zero.
    float outer = 0.95F;  ///< From here it reads one.
};

/// Keeps the direction, and spreads the strength evenly from 0 to 1 between the two edges.
Vec2 apply_dead_zone(const Vec2& stick, const DeadZone& zone = {});

/// Along the floor, as long as `stick`, with forward where a head or an aim faces. Looking up or
/// down, even past the vertical, changes neither its length nor its direction.
Direction<World> level_move(const Vec2& stick, const Quat& facing);
/// The same for flying: forward also climbs and dives. Sideways stays level.
Direction<World> free_move(const Vec2& stick, const Quat& facing);

/// Moving by holding on to the world and pulling.
class WorldDrag {
public:
    /// How far to move the rig so that the hand is back where it took hold.
    Direction<World> update(bool holding, const Point<World>& hand);
    bool is_holding() const { return anchor_.has_value(); }

private:
    std::optional<Point<World>> anchor_;
};

enum class PadButton : std::uint8_t { none, up, down, left, right };

enum class PadLayout : std::uint8_t { four_ways, left_right, up_down };

struct PadSettings {
    PadLayout layout = PadLayout::four_ways;
    float press = 0.7F;  ///< How far from the centre a button goes down.
    float release =
        0.4F;  ///< It stays down, wherever the thumb slides, until it is back within this.
};

struct PadState {
    PadButton down = PadButton::none;
    PadButton pressed = PadButton::none;  ///< In this update.
    PadButton released = PadButton::none;
};

/// A stick or a trackpad as four buttons, or two.
class DirectionPad {
public:
    explicit DirectionPad(const PadSettings& settings = {}) : settings_(settings) {}

    /// For a trackpad, pass whether it is clicked as `engaged`.
    PadState update(const Vec2& position, bool engaged = true);

private:
    PadSettings settings_;
    PadButton down_ = PadButton::none;
    Vec2 last_{};
};

}  // namespace vergence
