// The solid shapes of a scene, taken from its meshes.
#pragma once

#include <memory>
#include <optional>

#include <vergence/scene/scene.hpp>

namespace vergence {

struct Surface {
    bool walkable = true;  ///< If not, nobody walks or teleports onto it.
    bool climbable = false;
};

/// All that is within `radius` of the line from `a` to `b`.
struct Capsule {
    Point<World> a{};
    Point<World> b{};
    float radius = 0;
};

struct Touch {
    Node node{};
    Surface surface{};
    Point<World> point{};
    Direction<World> normal{};  ///< Of unit length, from the surface towards what touched it.
};

struct RayHit : Touch {
    float distance = 0;
    bool is_front = true;  ///< The side of the triangle that is drawn.
};

struct Contact : Touch {
    float depth = 0;
};

/// Triangles are solid from both sides, in their rest pose. Colliders follow their nodes, and are
/// gone while those are disabled or removed. The scene must stay where it is meanwhile.
class Colliders {
public:
    /// Starts with none.
    explicit Colliders(const Scene& scene);
    Colliders(Colliders&&) noexcept;
    Colliders& operator=(Colliders&&) noexcept;
    ~Colliders();

    /// Takes the meshes at and under `root`, or all of them, as they are now. Nodes that show one
    /// mesh share its search tree. Adding a node again replaces its shape and its surface.
    void add(Node root = {}, const Surface& surface = {});
    /// From now on, nothing at or under `root` is solid, until `root` itself is added again.
    void ignore(Node root);
    /// Catches up with nodes that have moved.
    void update();

    /// The first surface on the way.
    std::optional<RayHit> cast(const Point<World>& from, const Point<World>& to) const;
    /// Where the capsule is furthest inside a surface, or inside a climbable one.
    std::optional<Contact> deepest_contact(const Capsule& capsule, bool climbable = false) const;
    /// Encloses them all.
    Box<World> bounds() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence
