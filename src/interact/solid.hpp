// One node's counterpart in Bullet: a body, or a piece of scenery.
#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <vergence/interact/physics.hpp>

#include "interact/triangle_tree.hpp"

namespace vergence {

/// It must `leave` the world, or the world must go, before it does.
class Solid {
public:
    Solid(Scene& scene, btDiscreteDynamicsWorld& world, Node node, const RigidBody& description);
    Solid(Scene& scene, btDiscreteDynamicsWorld& world, Node node,
          std::shared_ptr<TriangleTree> triangles);

    static const Solid& of(const btCollisionObject& object) {
        return *static_cast<const Solid*>(object.getUserPointer());
    }

    Node node() const { return node_; }
    bool is_body() const { return !triangles_; }
    Motion motion() const;
    /// Before this frame's collisions.
    btVector3 incoming_velocity() const {
        return is_free() ? incoming_ : body_.getLinearVelocity();
    }
    void set_motion(const Motion& motion);
    void set_held(bool held);
    /// Wakes what it was touching.
    void leave();

    // The parts of a frame, in order.

    /// Returns whether it has a way to go, which `advance` then takes it along.
    bool read_node(float elapsed);
    void advance(float share);
    void write_node();

private:
    bool is_free() const { return is_body() && !is_held_; }
    void make_shape();
    void keep_out_of_scenery();
    void enter(const Pose<Model, World>& pose);
    void jump_to(const Pose<Model, World>& pose);

    Scene& scene_;
    btDiscreteDynamicsWorld& world_;
    Node node_;
    Affine<Model, World> seen_{};  ///< The node's transform when it was last read or written.
    bool is_in_world_ = false;
    bool is_held_ = false;
    bool has_moved_ = false;
    /// While it is held, the last place that its middle got to without entering scenery.
    std::optional<btVector3> clear_place_;

    RigidBody description_{};
    Box<Model> box_{};
    std::vector<Vec3> hull_;
    std::shared_ptr<TriangleTree> triangles_;
    Vec3 scale_{};                      ///< That the shape was made for.
    Pose<Model, World> from_{}, to_{};  ///< Of its middle.
    btVector3 incoming_{0, 0, 0};
    std::unique_ptr<btCollisionShape> shape_;
    btRigidBody body_{0, nullptr, nullptr};
};

}  // namespace vergence
