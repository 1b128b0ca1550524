// Moving a rig through a scene: walking, turning, teleporting, climbing and flying.
#pragma once

#include <span>
#include <vector>

#include <vergence/interact/colliders.hpp>
#include <vergence/interact/walker_settings.hpp>
#include <vergence/rig/rig.hpp>

namespace vergence {

enum class WalkerState : std::uint8_t {
    walking,
    falling,  ///< Or jumping.
    flying,   ///< With no gravity and no collision.
    climbing,
    locked,  ///< To the stage: the walker leaves the rig alone, as a vehicle needs.
    following_path,
};

enum class WalkerEventType : std::uint8_t { hit_wall, falling, landed, teleported, path_finished };

struct WalkerEvent {
    WalkerEventType type{};
    Node node{};      ///< The wall, or the floor that was landed on.
    float speed = 0;  ///< Towards either, in world metres a second.
};

struct TeleportAim {
    std::vector<Point<World>> arc{};       ///< From the hand to what it hits.
    std::optional<Point<World>> target{};  ///< Where the ring is. Nothing if the arc hits nothing.
    Angle yaw{};                           ///< That the head will have.
    bool is_valid = false;
};

/// Up is the world's +Z. It writes the scene's vignette and fade, but only when its own change. The
/// rig and its scene must outlive it.
class Walker {
public:
    /// Collides with every mesh that is in the rig's scene now.
    explicit Walker(Rig& rig, const WalkerSettings& settings = {});
    /// Collides with these alone. Neither kind collides with what is under the rig.
    Walker(Rig& rig, Colliders colliders, const WalkerSettings& settings = {});
    Walker(const Walker&) = delete;
    Walker& operator=(const Walker&) = delete;
    ~Walker();

    /// Call it in each frame, after `Rig::update` and after moving any platforms. If other code has
    /// moved the rig, the body goes along.
    void update(const Frame& frame);

    WalkerState state() const;
    /// What happened in the last `update`, and in the calls before it.
    std::span<const WalkerEvent> events() const;
    /// What the body stands on. Null unless it is walking.
    Node floor() const;
    /// The head may be leaning away from it.
    Point<World> feet() const;
    Capsule body() const;
    /// Null unless the user is aiming.
    const TeleportAim* teleport_aim() const;

    // Each of these four ends the state that there was.
    void walk();
    void fly();
    void lock();
    /// Carries the feet through the points, through anything in the way, and then walks.
    void follow(std::vector<Point<World>> path, float metres_per_second);

    /// Does nothing unless it is walking.
    void jump();
    /// At once and unchecked. `yaw` is the head's afterwards.
    void teleport(const Point<World>& feet, std::optional<Angle> yaw = {});

    Colliders& colliders();
    const WalkerSettings& settings() const;
    /// Throws `bad_argument`, as the constructors do, for settings that cannot work.
    void set_settings(const WalkerSettings& settings);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
