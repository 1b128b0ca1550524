#include <vergence/interact/controls.hpp>

#include <algorithm>
#include <utility>

#include <vergence/math/overlap.hpp>

#include "core/fail.hpp"
#include "interact/subtree.hpp"

namespace vergence {
namespace {

// As shares of a button's travel. The gap between them keeps a trembling finger from chattering.
constexpr float down_depth = 0.7F;
constexpr float up_depth = 0.3F;
// In real metres.
constexpr float fingertip_radius = 0.01F;
constexpr float deepest_push = 0.15F;

Affine<World, Parent> world_to_parent_of(const Scene& scene, Node node) {
    const Node parent = scene.parent(node);
    return parent ? relabel<World, Parent>(inverse(scene.model_to_world(parent)))
                  : Affine<World, Parent>{};
}

Direction<Parent> checked_direction(const Direction<Parent>& direction, const char* name) {
    if (normalize(direction) == Direction<Parent>{}) {
        fail(ErrorCode::bad_argument, "{} must be finite, and not zero", name);
    }
    return direction;
}

std::optional<Point<World>> fingertip(const Rig& rig, const Frame& frame, Hand hand) {
    if (const auto& skeleton = frame.skeletons[hand]) {
        return (*skeleton)[HandJoint::index_tip].position * rig.stage_to_world();
    }
    const InWorld<Aim> aim = rig.aim(hand);
    return aim.is_valid() ? std::optional(aim.position) : std::nullopt;
}

}  // namespace

PushButton::PushButton(Grabber& grabber, Node cap, const PushButtonSettings& settings)
    : grabber_(&grabber),
      cap_(cap),
      travel_(checked_direction(settings.travel, "a button's travel")),
      rest_(grabber.rig().scene().placement(cap)),
      box_(own_bounds(grabber.rig().scene(), cap)) {
    grabber.add(cap, {.is_handle = true, .action = actions::select});
}

float PushButton::depth_of(const Frame& frame, Hand hand) {
    const Rig& rig = grabber_->rig();
    const Finger before = std::exchange(fingers_[hand], Finger::away);
    const std::optional<Point<World>> tip = fingertip(rig, frame, hand);
    if (!tip || !is_shown(rig.scene(), cap_)) return 0;

    // The cap's face is where a line through its middle, against the travel, leaves its box.
    const Affine<World, Parent> to_parent = world_to_parent_of(rig.scene(), cap_);
    const float metre = length(up_in<World> * to_parent) * rig.settings().world_scale;
    const Direction<Parent> inwards = normalize(travel_);
    const Affine<Parent, Model> to_model = inverse(to_affine(rest_));
    const Point<Parent> middle = box_.center() * rest_;
    const Point<Parent> face = closest_point(box_, (middle - inwards * metre) * to_model) * rest_;
    const Point<Parent> point = *tip * to_parent;
    const float past_face = dot(point - face, inwards) + fingertip_radius * metre;
    const Point<Parent> level = point - inwards * dot(point - middle, inwards);
    const float aside = distance(closest_point(box_, level * to_model) * rest_, level);

    // Only from the front, so a hand that is found inside it, or brushes past, presses nothing.
    if (past_face <= 0) {
        if (aside < deepest_push * metre) fingers_[hand] = Finger::in_front;
        return 0;
    }
    const float slack = fingertip_radius * metre * (before == Finger::pushing ? 3.0F : 1.0F);
    if (before == Finger::away || aside > slack || past_face > deepest_push * metre) return 0;
    fingers_[hand] = Finger::pushing;
    return std::min(past_face / length(travel_), 1.0F);
}

bool PushButton::update(const Frame& frame) {
    const PerHand<float> depths{depth_of(frame, Hand::left), depth_of(frame, Hand::right)};
    const Hand pusher = depths.left > depths.right ? Hand::left : Hand::right;
    const bool is_picked = grabber_->handhold(cap_).has_value();
    for (const Hand hand : both_hands) {
        // A hand that is lost must not leave it stuck.
        if (!is_picked && grabber_->held(hand) == cap_) grabber_->release(hand);
    }
    const float depth = is_picked ? 1 : depths[pusher];
    if (std::exchange(depth_, depth) != depth) {
        grabber_->rig().scene().set_position(cap_, rest_.position + travel_ * depth);
    }
    const bool was_down = std::exchange(is_down_, depth >= (is_down_ ? up_depth : down_depth));
    if (is_down_ && !was_down && !is_picked) grabber_->tick(pusher, 0.7F);
    return is_down_ && !was_down;
}

GuidedHandle::GuidedHandle(Grabber& grabber, Node handle, std::uint32_t stops)
    : grabber_(&grabber),
      handle_(handle),
      stops_(stops),
      at_zero_(grabber.rig().scene().placement(handle)) {
    if (stops == 1) fail(ErrorCode::bad_argument, "give a control 2 or more stops, or none");
    grabber.add(handle, {.is_handle = true});
}

void GuidedHandle::set_value(float value) {
    if (std::isnan(value)) fail(ErrorCode::bad_argument, "a control's value must be a number");
    value_ = std::clamp(value, 0.0F, 1.0F);
    const auto gaps = static_cast<float>(stops_) - 1;
    if (stops_ != 0) value_ = std::round(value_ * gaps) / gaps;
    grabber_->rig().scene().set_pose(handle_, pose_at(value_));
}

bool GuidedHandle::update() {
    const std::optional<Handhold> hold = grabber_->handhold(handle_);
    if (!hold) return false;
    const Scene& scene = grabber_->rig().scene();
    const float change = change_between(hold->point * scene.placement(handle_),
                                        hold->pulled_to * world_to_parent_of(scene, handle_));
    // More than half way to the next stop, so that it does not rattle between two.
    const float least = stops_ != 0 ? 0.6F / static_cast<float>(stops_ - 1) : 1e-4F;
    if (!(std::abs(change) >= least)) return false;
    const float before = value_;
    set_value(value_ + change);
    if (value_ == before) return false;
    if (stops_ != 0 || value_ == 0 || value_ == 1) grabber_->tick(hold->hand, 0.4F);
    return true;
}

Slider::Slider(Grabber& grabber, Node knob, const SliderSettings& settings)
    : GuidedHandle(grabber, knob, settings.stops),
      travel_(checked_direction(settings.travel, "a slider's travel")) {}

Pose<Model, Parent> Slider::pose_at(float value) const {
    return {at_zero().position + travel_ * value, at_zero().rotation};
}

float Slider::change_between(const Point<Parent>& from, const Point<Parent>& to) const {
    return dot(to - from, travel_) / dot(travel_, travel_);
}

Lever::Lever(Grabber& grabber, Node arm, const LeverSettings& settings)
    : GuidedHandle(grabber, arm, settings.stops),
      axis_(normalize(checked_direction(settings.axis, "a lever's axis"))),
      swing_(settings.swing) {
    if (!std::isnormal(swing_.radians())) {
        fail(ErrorCode::bad_argument, "a lever's swing must be finite, and not zero");
    }
}

Pose<Model, Parent> Lever::pose_at(float value) const {
    return {at_zero().position,
            normalize(rotation_about(axis_.xyz(), swing_ * value) * at_zero().rotation)};
}

float Lever::change_between(const Point<Parent>& from, const Point<Parent>& to) const {
    const Direction<Parent> a = cross(axis_, from - at_zero().position);
    const Direction<Parent> b = cross(axis_, to - at_zero().position);
    return std::atan2(dot(cross(a, b), axis_), dot(a, b)) / swing_.radians();
}

}  // namespace vergence
