#include "interact/carried.hpp"

#include <algorithm>

#include <vergence/math/builders.hpp>
#include <vergence/math/rotations.hpp>

#include "interact/subtree.hpp"

namespace vergence {
namespace {

constexpr Duration pull_time = milliseconds(200);
constexpr Duration throw_window = milliseconds(70);
// Hands that are nearer than this, in real metres, say little about a direction or a size.
constexpr float least_span = 0.03F;

Affine<World, Parent> world_to_root(const Rig& rig) {
    return relabel<World, Parent>(inverse(rig.scene().model_to_world(rig.nodes().root)));
}

}  // namespace

Carried::Carried(Rig& rig, Hand hand, const GrabTarget& target)
    : rig_(&rig), item_(target.item), home_(rig.scene().parent(node())), recent_(throw_window) {
    set_holding(hand, true);
    if (target.is_far) pull_ = grip_in_root(hand).position - target.point * world_to_root(rig);
    place();
}

Pose<Grip, Parent> Carried::grip_in_root(Hand hand) const {
    const auto placement = rig_->scene().placement(rig_->nodes().grips[hand]);
    return {placement.position, placement.rotation};
}

void Carried::set_holding(Hand hand, bool holds) {
    grips_at_start_[hand] = holds ? std::optional(Pose<Grip, Parent>{}) : std::nullopt;
    for (const Hand each : both_hands) {
        if (grips_at_start_[each]) grips_at_start_[each] = grip_in_root(each);
    }
    at_start_ = rig_->scene().model_to_world(node()) * world_to_root(*rig_);
    pull_ = {};
}

// The line between the hands steers it, and their mean turn rolls it about that line.
Affine<Parent, Parent> Carried::move_of_both() const {
    const Pose<Grip, Parent> left_was = *grips_at_start_.left, right_was = *grips_at_start_.right;
    const Pose<Grip, Parent> left = grip_in_root(Hand::left), right = grip_in_root(Hand::right);
    const Vec3 line_was = (right_was.position - left_was.position).xyz();
    const Vec3 line = (right.position - left.position).xyz();
    Quat turn = slerp(left.rotation * inverse(left_was.rotation),
                      right.rotation * inverse(right_was.rotation), 0.5F);
    float growth = 1;
    if (length(line_was) > least_span) {
        turn = rotation_between(rotate(line_was, turn), line) * turn;
        if (item_.grabbable.second_hand == SecondHand::stretches) {
            growth = std::max(length(line), least_span) / length(line_was);
        }
    }
    const Point<Parent> middle_was = lerp(left_was.position, right_was.position, 0.5F);
    return translation<Parent>(Point<Parent>{} - middle_was) *
           Placement<Parent, Parent>{lerp(left.position, right.position, 0.5F),
                                     normalize(turn),
                                     {growth, growth, growth}};
}

void Carried::place() {
    Scene& scene = rig_->scene();
    const auto left_to_go = static_cast<float>(std::max(1 - age_ / pull_time, 0.0));
    const Hand hand = grips_at_start_.right ? Hand::right : Hand::left;
    const Affine<Model, Parent> in_root =
        grips_at_start_.left && grips_at_start_.right
            ? at_start_ * move_of_both()
            : at_start_ * translation<Parent>(pull_ * (1 - left_to_go * left_to_go)) *
                  inverse(*grips_at_start_[hand]) * grip_in_root(hand);

    // The node of a lost grip is disabled, and would hide it.
    const bool is_tracked = rig_->grip(hand).is_valid();
    const Node parent = is_tracked ? rig_->nodes().grips[hand] : rig_->nodes().root;
    if (scene.parent(node()) != parent) scene.set_parent(node(), parent);
    const Affine<Model, Parent> in_grip =
        relabel<Model, Parent>(in_root * inverse(grip_in_root(hand)));
    scene.set_placement(node(), decompose(is_tracked ? in_grip : in_root));
}

void Carried::follow_hands(const Frame& frame) {
    age_ += frame.delta;
    place();
    const bool is_on_its_way = age_ < pull_time && pull_ != Direction<Parent>{};
    recent_.add(is_on_its_way ? Motion{} : motion_now(), frame.time);
}

Motion Carried::motion_now() const {
    const InWorld<Grip> left = rig_->grip(grips_at_start_.left ? Hand::left : Hand::right);
    const InWorld<Grip> right = rig_->grip(grips_at_start_.right ? Hand::right : Hand::left);
    if (!left.is_valid() || !right.is_valid()) return {};
    AngularVelocity<World> spin = (left.angular_velocity + right.angular_velocity) / 2;
    const Direction<World> line = right.position - left.position;
    if (length(line) > least_span * rig_->settings().world_scale) {
        const Direction<World> swing = cross(line, right.velocity - left.velocity);
        spin = AngularVelocity<World>((swing + line * dot(spin, line)).xyz() / dot(line, line));
    }
    const Point<World> middle = item_.box.center() * rig_->scene().model_to_world(node());
    const Direction<World> arm = middle - lerp(left.position, right.position, 0.5F);
    return {(left.velocity + right.velocity) / 2 + cross(spin, arm), spin};
}

Motion Carried::thrown() const {
    constexpr float glitch_factor = 2;
    constexpr double cost_of_age = 0.3;
    const auto& samples = recent_.samples();
    Motion best = samples.size() == 1 ? samples[0].value : Motion{};  // After a very slow frame.
    double best_score = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const Motion &now = samples[i].value, &before = samples[i - 1].value;
        // No arm doubles its speed in a frame, but a tracker may say so.
        const bool is_glitch =
            length(now.velocity) > glitch_factor * length(before.velocity) + 0.1F;
        const Motion& motion = is_glitch ? before : now;
        const double age = (samples.back().time - samples[i].time) / throw_window;
        const double score = length(motion.velocity) * (1 - cost_of_age * age);
        if (score < best_score) continue;
        best_score = score;
        best = motion;
    }
    return best;
}

void Carried::put_back() {
    Scene& scene = rig_->scene();
    const Placement<Model, World> placement = decompose(scene.model_to_world(node()));
    const bool has_home = scene.contains(home_) && !is_within(scene, home_, node());
    scene.set_parent(node(), has_home ? home_ : Node{});
    set_world_placement(scene, node(), placement);
}

}  // namespace vergence
