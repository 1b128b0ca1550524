// Moving the rig, and how things move in the world.
#include <vergence/math/heading.hpp>
#include <vergence/math/motion.hpp>
#include <vergence/rig/rig.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

template <class Space>
Pose<Space, World> rigid_in_world(const Pose<Space, Model>& in_root,
                                  const Affine<Model, World>& root_to_world) {
    return {in_root.position * root_to_world,
            normalize(decompose(root_to_world).rotation * in_root.rotation)};
}

template <class Stride>
Direction<World> velocity_during(const Stride& stride, const Point<Model>& point) {
    if (stride.duration <= Duration{}) return {};
    return (point * stride.to - point * stride.from) /
           static_cast<float>(stride.duration.seconds());
}

}  // namespace

// Until the rig has been moved in this frame, it is taken to go on as it did in the last one. So
// velocities are right whether they are read before or after the code that moves it.
Rig::Stride Rig::stride() const {
    const Affine<Model, World> now = root_to_world();
    return now == stride_start_ ? last_stride_ : Stride{stride_start_, now, delta_};
}

Point<Model> Rig::head_in_root() const {
    return head_.position * stage_to_root();
}

Direction<World> Rig::velocity() const {
    return velocity_during(stride(), head_in_root());
}

AngularVelocity<World> Rig::angular_velocity() const {
    const auto [from, to, duration] = stride();
    if (duration <= Duration{} || from.linear == to.linear) return {};
    return angular_velocity_between(rigid_in_world(Pose<Model, Model>{}, from),
                                    rigid_in_world(Pose<Model, Model>{}, to), duration);
}

template <class Space>
InWorld<Space> Rig::in_world(const Tracked<Space>& now, const Tracked<Space>& before) const {
    const Affine<Model, World> root = root_to_world();
    const Pose<Stage, Model> to_root = stage_to_root();
    InWorld<Space> result{rigid_in_world(now * to_root, root)};
    result.previous = before.is_valid() ? rigid_in_world(before * previous_.stage_to_root,
                                                         previous_.root_to_world)
                                        : result;
    result.tracking = now.tracking;
    if (now.is_valid()) {
        result.velocity =
            now.velocity * to_root * root + velocity_during(stride(), now.position * to_root);
        result.angular_velocity = now.angular_velocity * to_root * root + angular_velocity();
    }
    return result;
}

InWorld<Head> Rig::head() const {
    return in_world(head_, previous_.head);
}

InWorld<Grip> Rig::grip(Hand hand) const {
    return in_world(hands_[hand].grip, previous_.hands[hand].grip);
}

InWorld<Aim> Rig::aim(Hand hand) const {
    return in_world(hands_[hand].aim, previous_.hands[hand].aim);
}

Point<World> Rig::feet() const {
    const Point<Model> head = head_in_root();
    return Point<Model>{head.x, head.y, 0} * root_to_world();
}

void Rig::set_root(const Placement<Model, Parent>& placement, Transition transition) {
    if (!is_finite(placement.position.xyz()) || !is_finite(placement.rotation.xyzw())) {
        fail(ErrorCode::bad_argument, "the rig was moved by a number that is not finite");
    }
    if (transition == Transition::smooth) {
        scene_->set_placement(nodes_.root, placement);
        return;
    }
    // The strides jump along with the rig, which keeps the jump out of them.
    const Affine<Model, World> before = root_to_world();
    scene_->set_placement(nodes_.root, placement);
    const Affine<Model, World> after = root_to_world();
    const Affine<World, World> jump = inverse(before) * after;
    for (auto* end : {&stride_start_, &last_stride_.from, &last_stride_.to}) {
        *end = *end == before ? after : *end * jump;
    }
}

void Rig::move(const Direction<World>& offset, Transition transition) {
    const Node parent = scene_->parent(nodes_.root);
    auto placement = scene_->placement(nodes_.root);
    placement.position += parent ? relabel<Parent>(offset * inverse(scene_->model_to_world(parent)))
                                 : relabel<Parent>(offset);
    set_root(placement, transition);
}

void Rig::turn(Angle angle, Transition transition) {
    auto placement = scene_->placement(nodes_.root);
    const Direction<Model> to_head = head_in_root() - Point<Model>{};
    const Direction<Parent> before = to_head * placement;
    placement.rotation = normalize(placement.rotation * rotation_z(angle));
    placement.position += before - to_head * placement;
    set_root(placement, transition);
}

void Rig::place(const Point<World>& position, std::optional<Angle> yaw) {
    if (yaw) turn(*yaw - to_heading(head().rotation).yaw, Transition::jump);
    move(position - feet(), Transition::jump);
}

}  // namespace vergence
