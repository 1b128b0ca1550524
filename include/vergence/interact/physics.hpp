// Things that fall, bounce and knock each other over.
#pragma once

#include <memory>
#include <span>

#include <vergence/scene/scene.hpp>

namespace vergence {

/// Each is fitted to the meshes at and under the node, and follows its scale.
enum class BodyShape : std::uint8_t { hull, box, sphere };

struct RigidBody {
    BodyShape shape = BodyShape::hull;
    float mass = 1;  ///< Kilograms, about the middle of its box.
    float friction = 0.6F;
    float bounce = 0.2F;  ///< The share of its speed that it keeps in a rebound, from 0 to 1.
};

/// Of a thing's middle, per second.
struct Motion {
    Direction<World> velocity{};
    AngularVelocity<World> angular_velocity{};
};

struct Impact {
    Node node{};   ///< A body.
    Node other{};  ///< Another body, or the scenery's node that has the mesh.
    Point<World> point{};
    float speed = 0;  ///< At which they met, in metres a second.
};

/// Bodies move their nodes, and go wherever other code puts those. Bodies and scenery are gone
/// while their nodes are disabled or removed. The scene must stay where it is meanwhile.
class Physics {
public:
    /// Starts with nothing in it.
    explicit Physics(Scene& scene, const Direction<World>& gravity = {0, 0, -9.81F});
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics();

    /// The triangles at and under `root`, or everywhere, apart from those of bodies. Nothing pushes
    /// scenery; when its node moves, it pushes and carries bodies.
    void add_scenery(Node root = {});
    /// Replaces any body or scenery at and under the node. Throws `bad_argument` for a node with no
    /// mesh, or a number out of range.
    void add(Node node, const RigidBody& body = {});
    /// Takes away the bodies and scenery at and under the node.
    void remove(Node root);
    bool has_body(Node node) const;

    /// Call it in each frame, after moving any nodes. A frame counts for at most 0.1 s.
    void update(Duration elapsed);
    /// What hit what in the last `update`, at 0.3 m/s or more. Each pair comes once, in either
    /// order.
    std::span<const Impact> impacts() const;

    // These three throw `bad_argument` for a node that has no body.

    Motion motion(Node node) const;
    void set_motion(Node node, const Motion& motion);
    /// While it is held, a body follows its node as scenery does.
    void set_held(Node node, bool held);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
