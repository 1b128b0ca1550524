// Making the rig, and filling it from frames.
#include <vergence/rig/rig.hpp>

#include <vergence/math/heading.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

void check_settings(const RigSettings& settings) {
    const auto require = [](bool holds, const char* rule) {
        if (!holds) fail(ErrorCode::bad_argument, "the rig's {}", rule);
    };
    require(settings.world_scale > 0 && scalar::is_finite(settings.world_scale),
            "world_scale must be finite and above 0");
    require(scalar::is_finite(settings.eye_height + settings.height_offset),
            "eye_height and height_offset must be finite");
    require(settings.eye_distance.value_or(0) >= 0 && settings.eye_distance.value_or(0) <= 1,
            "eye_distance must be from 0 to 1 metre");
    require(settings.near_distance > 0 && settings.far_distance > settings.near_distance,
            "near_distance must be above 0 and below its far_distance");
}

// Scales each eye's offset from the middle, so that the insets of four views go along.
PerView<View> with_eye_distance(PerView<View> views, float wanted) {
    if (views.size() < 2) return views;
    const Point<Head> left = views[0].eye_to_head.position;
    const Point<Head> right = views[1].eye_to_head.position;
    if (left == right) return views;
    for (View& view : views) {
        view.eye_to_head.position = lerp(lerp(left, right, 0.5F), view.eye_to_head.position,
                                         wanted / distance(left, right));
    }
    return views;
}

}  // namespace

Rig::Rig(Scene& scene, const RigSettings& settings, const RigNodes& nodes)
    : scene_(&scene), nodes_(nodes), settings_(settings) {
    check_settings(settings);
    if (!nodes_.root) nodes_.root = scene.add_node({.name = "rig"});
    scene.set_scale(nodes_.root, Vec3{1, 1, 1} * settings.world_scale);
    adopt(nodes_.head, nodes_.root, "head");
    while (nodes_.eyes.size() < 2) nodes_.eyes.push_back({});
    for (Node& eye : nodes_.eyes) adopt(eye, nodes_.head, "eye");
    for (const Hand hand : both_hands) {
        adopt(nodes_.grips[hand], nodes_.root, hand == Hand::left ? "left grip" : "right grip");
        adopt(nodes_.aims[hand], nodes_.root, hand == Hand::left ? "left aim" : "right aim");
        scene.set_enabled(nodes_.grips[hand], false);
        scene.set_enabled(nodes_.aims[hand], false);
    }
    end_frame();
}

void Rig::adopt(Node& node, Node parent, const char* name) {
    if (node) {
        scene_->set_parent(node, parent);
    } else {
        node = scene_->add_node({.parent = parent, .name = name});
    }
}

void Rig::set_settings(const RigSettings& settings) {
    check_settings(settings);
    if (settings.world_scale != settings_.world_scale) {
        const Point<World> standing_at = feet();
        auto placement = scene_->placement(nodes_.root);
        placement.scale = Vec3{1, 1, 1} * settings.world_scale;
        set_root(placement, Transition::jump);
        place(standing_at);
    }
    if (settings.posture != settings_.posture) seated_height_.reset();
    settings_ = settings;
    update_eyes();
    place_nodes();
}

void Rig::update(const Frame& frame) {
    if (!has_ended_frame_) end_frame();
    has_ended_frame_ = false;
    // A rig that has sat out some frames, in a scene that was not shown, has no past to speak of.
    const bool continues = time_ && frame.time - *time_ < frame.delta + milliseconds(1);
    time_ = frame.time;
    delta_ = frame.delta;

    for (const Hand hand : both_hands) {
        const auto& [grip, aim] = frame.hands[hand];
        if (grip.is_valid() != hands_[hand].grip.is_valid()) {
            scene_->set_enabled(nodes_.grips[hand], grip.is_valid());
        }
        if (aim.is_valid() != hands_[hand].aim.is_valid()) {
            scene_->set_enabled(nodes_.aims[hand], aim.is_valid());
        }
    }
    head_ = frame.head;
    hands_ = frame.hands;
    for (const Event& event : frame.events) {
        if (event.type == EventType::recentered) follow_recentering(event.new_to_old);
    }
    if (frame.views != headset_views_) {
        headset_views_ = frame.views;
        update_eyes();
    }
    place_nodes();

    if (!continues) {
        stride_start_ = root_to_world();
        previous_ = {stride_start_, stage_to_root(), head_, hands_};
        last_stride_ = {};
    }
}

void Rig::follow_recentering(const Pose<Stage, Stage>& new_to_old) {
    centering_ = new_to_old * centering_;
    seated_height_.reset();
    if (settings_.recentering == Recentering::keep_pose) return;
    const Point<Model> head = head_.position * centering_;
    centering_ = {head - relabel<Model>(head_.position - Point<Stage>{}), {}};
    if (settings_.recentering == Recentering::return_to_origin) {
        centering_.position = {0, 0, centering_.position.z};
    }
}

void Rig::recenter() {
    const Pose<Model, Stage> under_head{
        {head_.position.x, head_.position.y, -centering_.position.z},
        rotation_z(to_heading(head_.rotation).yaw)};
    centering_ = inverse(under_head);
    seated_height_.reset();
    place_nodes();
}

Pose<Stage, Model> Rig::stage_to_root() const {
    Pose<Stage, Model> lifted = centering_;
    lifted.position.z += settings_.height_offset;
    if (seated_height_) lifted.position.z += settings_.eye_height - *seated_height_;
    return lifted;
}

void Rig::update_eyes() {
    views_ = settings_.eye_distance ? with_eye_distance(headset_views_, *settings_.eye_distance)
                                    : headset_views_;
    for (std::size_t view = 0; view < views_.size(); ++view) {
        if (view == nodes_.eyes.size()) {
            nodes_.eyes.push_back({});
            adopt(nodes_.eyes[view], nodes_.head, "eye");
        }
        scene_->set_pose(nodes_.eyes[view], relabel<Model, Parent>(views_[view].eye_to_head));
    }
}

void Rig::place_nodes() {
    if (settings_.posture == Posture::seated && !seated_height_ && head_.is_valid()) {
        seated_height_ = head_.position.z + centering_.position.z;
    }
    const Pose<Stage, Model> to_root = stage_to_root();
    const auto put = [&](Node node, const auto& tracked) {
        scene_->set_pose(node, relabel<Model, Parent>(tracked * to_root));
    };
    put(nodes_.head, head_);
    for (const Hand hand : both_hands) {
        put(nodes_.grips[hand], hands_[hand].grip);
        put(nodes_.aims[hand], hands_[hand].aim);
    }
}

Affine<Stage, World> Rig::stage_to_world() const {
    return stage_to_root() * root_to_world();
}

Viewpoint Rig::viewpoint() const {
    return {head_ * stage_to_root() * root_to_world(), views_, settings_.near_distance,
            settings_.far_distance};
}

Affine<Head, World> Rig::update_late(const Tracked<Head>& head, const PerHand<HandState>& hands) {
    if (head != head_ || hands != hands_) {
        head_ = head;
        // Only `update` may find or lose a hand, since the frame was recorded with or without it.
        for (const Hand hand : both_hands) {
            if (hands[hand].grip.is_valid() == hands_[hand].grip.is_valid() &&
                hands[hand].aim.is_valid() == hands_[hand].aim.is_valid()) {
                hands_[hand] = hands[hand];
            }
        }
        place_nodes();
    }
    return head_ * stage_to_root() * root_to_world();
}

void Rig::end_frame() {
    previous_ = {root_to_world(), stage_to_root(), head_, hands_};
    last_stride_ = {stride_start_, previous_.root_to_world, delta_};
    stride_start_ = previous_.root_to_world;
    has_ended_frame_ = true;
}

}  // namespace vergence
