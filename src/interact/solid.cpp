#include "interact/solid.hpp"

#include <algorithm>
#include <utility>

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "interact/subtree.hpp"

namespace vergence {
namespace {

// Bullet's defaults suit things that are metres across. These suit what fits in a hand.
constexpr float hull_margin = 0.001F;
constexpr float least_half_size = 0.002F;
constexpr float resting_speed = 0.05F;
constexpr float resting_spin = 0.4F;
constexpr float rolling_friction = 0.02F;  // For each metre of radius.

// Faster than any arm: the node was put somewhere else, and must not bat things away.
constexpr float jump_speed = 20;
// What is held further through a surface than this was meant to go there.
constexpr float deepest_slip = 0.25F;

btVector3 to_bullet(const Vec3& v) {
    return {v.x, v.y, v.z};
}

btTransform to_bullet(const Pose<Model, World>& pose) {
    const Quat& q = pose.rotation;
    return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position.xyz()));
}

// The outermost vertices, from the middle of the box.
std::vector<Vec3> hull_corners(const Scene& scene, Node root, const Point<Model>& center) {
    btConvexHullShape all;
    all.setMargin(0);
    for (const Node node : nodes_with_meshes(scene, root)) {
        const Affine<Model, Model> to_root = transform_within(scene, node, root);
        for (const Vec3& position : scene.mesh(scene.mesh_of(node)).mesh().positions) {
            all.addPoint(to_bullet((Point<Model>(position) * to_root - center).xyz()), false);
        }
    }
    all.recalcLocalAabb();
    btShapeHull reduced(&all);
    const bool reduces = all.getNumPoints() > 256 && reduced.buildHull(0, 1);
    const btVector3* first = reduces ? reduced.getVertexPointer() : all.getUnscaledPoints();
    std::vector<Vec3> corners;
    for (int i = 0; i < (reduces ? reduced.numVertices() : all.getNumPoints()); ++i) {
        const Vec3 corner = from_bullet<Model>(first[i]).xyz();
        if (std::ranges::count(corners, corner) == 0) corners.push_back(corner);
    }
    return corners;
}

struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
        return true;
    }
};

struct SceneryRay final : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;
    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return !Solid::of(*static_cast<btCollisionObject*>(proxy->m_clientObject)).is_body();
    }
};

void wake_around(const btRigidBody& body, btDiscreteDynamicsWorld& world) {
    const btBroadphaseProxy& proxy = *body.getBroadphaseHandle();
    Waker waker;
    world.getBroadphase()->aabbTest(proxy.m_aabbMin, proxy.m_aabbMax, waker);
}

}  // namespace

Solid::Solid(Scene& scene, btDiscreteDynamicsWorld& world, Node node, const RigidBody& description)
    : scene_(scene),
      world_(world),
      node_(node),
      description_(description),
      box_(own_bounds(scene, node)) {
    if (description.shape == BodyShape::hull) hull_ = hull_corners(scene, node, box_.center());
    body_.setFriction(description.friction);
    body_.setRestitution(description.bounce);
    body_.setSleepingThresholds(resting_speed, resting_spin);
}

Solid::Solid(Scene& scene, btDiscreteDynamicsWorld& world, Node node,
             std::shared_ptr<TriangleTree> triangles)
    : scene_(scene), world_(world), node_(node), triangles_(std::move(triangles)) {
    // Bullet multiplies the two sides' numbers, so this leaves them to the body.
    body_.setFriction(1);
    body_.setRestitution(1);
}

void Solid::make_shape() {
    if (triangles_) {
        shape_ =
            std::make_unique<btScaledBvhTriangleMeshShape>(&triangles_->shape(), to_bullet(scale_));
        return;
    }
    btVector3 half = to_bullet(box_.size().xyz() * scale_ / 2).absolute();
    half.setMax({least_half_size, least_half_size, least_half_size});
    if (description_.shape == BodyShape::sphere) {
        const float radius = half[half.maxAxis()];
        half.setValue(radius, radius, radius);
        shape_ = std::make_unique<btSphereShape>(radius);
        body_.setRollingFriction(rolling_friction * radius);
        body_.setSpinningFriction(rolling_friction * radius);
    } else if (description_.shape == BodyShape::box) {
        shape_ = std::make_unique<btBoxShape>(half);
    } else {
        auto hull = std::make_unique<btConvexHullShape>();
        hull->setMargin(hull_margin);
        for (const Vec3& corner : hull_) hull->addPoint(to_bullet(corner * scale_));
        shape_ = std::move(hull);
    }
    // A step that is longer than this is swept, so that a throw cannot pass through a wall.
    body_.setCcdMotionThreshold(half[half.minAxis()]);
    body_.setCcdSweptSphereRadius(half[half.minAxis()] / 2);
}

void Solid::enter(const Pose<Model, World>& pose) {
    const float mass = is_free() ? description_.mass : 0;
    btVector3 inertia(0, 0, 0);
    if (is_free()) shape_->calculateLocalInertia(mass, inertia);
    body_.setUserPointer(this);
    body_.setCollisionShape(shape_.get());
    body_.setMassProps(mass, inertia);
    body_.setCollisionFlags(is_free()                ? btCollisionObject::CF_DYNAMIC_OBJECT
                            : is_held_ || has_moved_ ? btCollisionObject::CF_KINEMATIC_OBJECT
                                                     : btCollisionObject::CF_STATIC_OBJECT);
    jump_to(pose);
    body_.activate(true);
    world_.addRigidBody(&body_);
    is_in_world_ = true;
    if (!is_free()) wake_around(body_, world_);
}

void Solid::leave() {
    if (!std::exchange(is_in_world_, false)) return;
    wake_around(body_, world_);
    world_.removeRigidBody(&body_);
}

void Solid::jump_to(const Pose<Model, World>& pose) {
    body_.setWorldTransform(to_bullet(pose));
    body_.setInterpolationWorldTransform(body_.getWorldTransform());
    body_.updateInertiaTensor();
}

// Nothing stops a real hand, so people put things down inside tables. Those must not fall through.
void Solid::keep_out_of_scenery() {
    const btVector3 middle = to_bullet(to_.position.xyz());
    SceneryRay ray(clear_place_.value_or(middle), middle);
    if (ray.m_rayFromWorld != middle) world_.rayTest(ray.m_rayFromWorld, middle, ray);
    if (!ray.hasHit() || ray.m_hitPointWorld.distance(middle) > deepest_slip) {
        clear_place_ = middle;
    } else if (!is_held_) {
        const btVector3& out = ray.m_hitNormalWorld;
        const btScalar depth =
            out.dot(ray.m_hitPointWorld - middle) + body_.getCcdMotionThreshold();
        to_.position = from_bullet<World>(middle + out * depth);
    }
    if (!is_held_) clear_place_.reset();
}

bool Solid::read_node(float elapsed) {
    incoming_ = body_.getLinearVelocity();
    if (!is_shown(scene_, node_)) {
        leave();
        return false;
    }
    const Affine<Model, World> now = scene_.model_to_world(node_);
    if (is_in_world_ && now == seen_) return false;
    seen_ = now;
    const Placement<Model, World> placement = decompose(now);
    from_ = std::exchange(to_, {box_.center() * now, placement.rotation});
    if (!std::isnormal(determinant(now.linear)) || !is_finite(to_.position.xyz())) {
        leave();
        return false;
    }
    if (length(placement.scale - scale_) > length(scale_) * 1e-3F) {
        leave();
        scale_ = placement.scale;
        make_shape();
    }
    if (is_held_ || clear_place_) keep_out_of_scenery();
    if (is_in_world_ && !is_body() && !std::exchange(has_moved_, true)) {
        leave();
        enter(from_);
    }
    if (!is_in_world_) {
        enter(to_);
        return false;
    }

    body_.activate(true);
    if (!is_free() && distance(from_.position, to_.position) <= jump_speed * elapsed) return true;
    wake_around(body_, world_);
    jump_to(to_);
    return false;
}

void Solid::advance(float share) {
    body_.setWorldTransform(to_bullet(interpolate(from_, to_, share)));
}

void Solid::write_node() {
    if (!is_in_world_ || !is_free() || !body_.isActive()) return;
    const btQuaternion q = body_.getOrientation();
    const Quat rotation = normalize(Quat::from_xyzw(Vec4{q.x(), q.y(), q.z(), q.w()}));
    const Direction<World> to_middle(rotate(box_.center().xyz() * scale_, rotation));
    const Point<World> middle = from_bullet<World>(body_.getCenterOfMassPosition());
    set_world_placement(scene_, node_, {middle - to_middle, rotation, scale_});
    seen_ = scene_.model_to_world(node_);
}

Motion Solid::motion() const {
    return {Direction<World>(from_bullet<World>(body_.getLinearVelocity()).xyz()),
            AngularVelocity<World>(from_bullet<World>(body_.getAngularVelocity()).xyz())};
}

void Solid::set_motion(const Motion& motion) {
    body_.setLinearVelocity(to_bullet(motion.velocity.xyz()));
    body_.setAngularVelocity(to_bullet(motion.angular_velocity.xyz()));
    body_.activate(true);
}

void Solid::set_held(bool held) {
    if (std::exchange(is_held_, held) != held) leave();
}

}  // namespace vergence
