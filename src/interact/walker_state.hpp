#pragma once

#include "interact/comfort.hpp"
#include "interact/teleport.hpp"

namespace vergence {

struct Walker::State {
    State(Rig& moved, Colliders solid)
        : rig(moved), scene(moved.scene()), colliders(std::move(solid)) {}

    float scale() const { return rig.settings().world_scale; }
    bool collides() const { return mode == WalkerState::walking || mode == WalkerState::falling; }
    void enter(WalkerState next);
    void teleport(const Point<World>& feet, std::optional<Angle> yaw);

    // Reading the controls, in walker_controls.cpp.
    void read_teleport(const Frame& frame);
    /// Returns the smooth turn that was made.
    Angle read_turn(const Frame& frame, float elapsed);
    Direction<World> read_velocity(const Frame& frame, Angle turned) const;
    void read_climb(const Frame& frame);
    /// Returns how dark it is.
    float advance_blink(Duration elapsed);

    // Moving the body, and the rig with it, in walker_motion.cpp.
    void fit_body();
    void stand_under_head();
    void ride_floor(float elapsed);
    void follow_head();
    void walk(const Direction<World>& velocity, float elapsed);
    void fall(float elapsed);
    void note_ground();
    void pull(const Direction<World>& offset);
    void let_go();
    void advance_on_path(float elapsed);
    void carry_rig(const Direction<World>& body_offset);
    void remember_places();

    Rig& rig;
    Scene& scene;
    Colliders colliders;
    WalkerSettings settings;
    Body body{colliders};
    WalkerState mode = WalkerState::walking;
    bool has_body = false;  ///< Until it has, it is put under the head.
    std::vector<WalkerEvent> events;
    std::vector<WalkerEvent> coming_events;

    Affine<Model, World> root_to_world{};  ///< As the last update left these two.
    Affine<Model, World> floor_to_world{};
    Direction<World> floor_velocity{};  ///< It is kept through a jump.
    float vertical_speed = 0;
    float view_lag = 0;  ///< How far the rig's floor is above the body's feet.
    bool is_against_wall = false;
    std::optional<Point<World>> last_foothold;

    DirectionPad pad;  ///< The turning stick.
    DirectionPad teleport_pad;
    bool is_aiming = false;
    Angle aimed_turn{};
    TeleportAim aim;
    std::optional<Duration> blink_time;
    TeleportMarker marker{scene};
    Comfort comfort{scene};

    Hand climbing_hand{};
    Node handhold{};
    Point<Model> held_point{};

    std::vector<Point<World>> path;
    std::size_t next_point = 0;
    std::optional<Point<World>> path_position;
    float path_speed = 0;
};

}  // namespace vergence
