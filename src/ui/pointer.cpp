#include "ui/pointer.hpp"

#include <algorithm>
#include <cmath>

#include <vergence/scene/shapes.hpp>

namespace vergence::ui {
namespace {

// In the user's real metres.
constexpr float hover_depth = 0.05F;
constexpr float release_depth = 0.005F;
constexpr float deepest_poke = 0.15F;
constexpr float longest_poke_step = 0.15F;  // More in one frame is a teleport or a turn.
// Pulling a trigger shakes the hand, and a finger slides as it pushes, so a press stays where it
// began until it has moved further than this. For a ray it is also the share of its length.
constexpr float press_slack = 0.02F;

Vec2 pixel_of(const Vec3& place) {
    return {place.x, place.y};
}

Node add_glowing(Scene& scene, Node parent, Mesh mesh, float alpha) {
    const MeshId shape = scene.add(
        std::make_shared<const PreparedMesh>(std::move(mesh), PreparedMesh::Use::changing));
    const MaterialId glow = scene.add(Material{.base_color = {0.55F, 0.8F, 1, alpha},
                                               .shading = Shading::unlit,
                                               .alpha_mode = AlphaMode::blend});
    const Node node =
        scene.add_node({.mesh = shape, .material = glow, .parent = parent, .name = "pointer"});
    scene.release(shape);
    scene.release(glow);
    scene.set_enabled(node, false);
    return node;
}

}  // namespace

Vec3 Pointer::Reading::tip_on(const Panel& panel) const {
    return panel.place_of(*tip) - Vec3{0, 0, tip_radius};
}

std::optional<Vec3> Pointer::Reading::ray_on(const Panel& panel) const {
    const Vec3 start = panel.place_of(ray->origin);
    const Vec3 step = panel.place_of(ray->origin + ray->direction) - start;
    const float metres = -start.z / step.z;
    if (!(metres >= 0 && metres < 1e4F)) return std::nullopt;
    return extend(pixel_of(start + step * metres), metres);
}

Pointer::Pointer(const Rig& rig, Hand hand, const UiOptions& options)
    : rig_(rig),
      hand_(hand),
      options_(options),
      beam_(add_glowing(rig.scene(), rig.nodes().aims[hand], make_cylinder(0.0012F, 1, 8), 0.5F)),
      dot_(add_glowing(rig.scene(), rig.nodes().aims[hand], make_sphere(1, 12), 1)) {}

Pointer::~Pointer() {
    for (const Node node : {beam_, dot_}) {
        if (rig_.scene().contains(node)) rig_.scene().remove(node);
    }
}

Pointer::Reading Pointer::read(const Frame& frame) const {
    Reading reading;
    if (frame.state != SessionState::focused) return reading;
    reading.click = frame.input(options_.click, hand_);
    const Affine<Stage, World> stage_to_world = rig_.stage_to_world();
    if (frame.hands[hand_].aim.is_valid()) {
        const Ray<Stage> ray = frame.hands[hand_].aim_ray();
        reading.ray = {ray.origin * stage_to_world, ray.direction * stage_to_world};
        reading.tip = reading.ray->origin;
    }
    if (const auto& skeleton = frame.skeletons[hand_]) {
        const JointState& tip = (*skeleton)[HandJoint::index_tip];
        reading.tip = tip.position * stage_to_world;
        reading.tip_radius = tip.radius;
    }
    return reading;
}

bool Pointer::can_use(const Panel& panel) const {
    return panel.is_shown() && !panel.is_carried_by(hand_);
}

// Giving nothing cancels the press.
Pointing Pointer::keep_pressing(const Reading& reading, const Panel& panel) {
    Pointing next{panel.node(), pointing_.pixel, pointing_.by_tip, reading.click.down};
    if (!can_use(panel) || (next.by_tip ? !reading.tip : !reading.ray)) return {};
    const std::optional<Vec3> place = next.by_tip ? reading.tip_on(panel) : reading.ray_on(panel);
    if (is_poking_) {
        if (place->z < -deepest_poke || !panel.contains(*place, hover_depth)) return {};
        next.is_down = place->z < release_depth;
    } else if (!reading.click.active) {
        return {};
    }
    // A ray that has left the panel's plane altogether is off every widget.
    if (!place) return next.is_down ? next : Pointing{};

    if (!next.by_tip) ray_length_ = place->z;
    const float slack = press_slack * (next.by_tip ? 1 : std::max(ray_length_, 0.5F));
    is_dragging_ = is_dragging_ ||
                   length(pixel_of(*place) - next.pixel) > slack * panel.pixels_per_real_metre();
    if (is_dragging_) next.pixel = pixel_of(*place);
    return next;
}

Pointing Pointer::touch(const Reading& reading, const Panels& panels) {
    Pointing nearest;
    float nearest_depth = hover_depth;
    for (const auto& panel : panels) {
        if (!reading.tip || !can_use(*panel)) continue;
        const Vec3 now = reading.tip_on(*panel);
        // The path between two frames counts, so that no poke is too fast.
        if (const auto& before = panel->last_tips[hand_]; before && before->z > 0 && now.z <= 0) {
            const Vec3 through = lerp(*before, now, before->z / (before->z - now.z));
            const float sideways = length(pixel_of(now - *before)) / panel->pixels_per_real_metre();
            if (panel->contains(through) &&
                std::hypot(sideways, before->z - now.z) < longest_poke_step) {
                is_poking_ = true;
                return {panel->node(), pixel_of(through), true, true, true};
            }
        }
        if (now.z > 0 && now.z < nearest_depth && panel->contains(now)) {
            nearest = {panel->node(), pixel_of(now), true};
            nearest_depth = now.z;
        }
    }
    return nearest;
}

Pointing Pointer::aim(const Reading& reading, const Panels& panels) {
    Pointing nearest;
    ray_length_ = options_.reach;
    for (const auto& panel : panels) {
        if (!reading.ray || !can_use(*panel)) continue;
        const std::optional<Vec3> hit = reading.ray_on(*panel);
        if (!hit || hit->z > ray_length_ || !panel->contains(*hit)) continue;
        // The back of a panel stops a ray too.
        const bool is_front = panel->place_of(reading.ray->origin).z > 0;
        nearest = is_front ? Pointing{panel->node(), pixel_of(*hit)} : Pointing{};
        ray_length_ = hit->z;
    }
    if (nearest.panel && options_.is_blocked) {
        // Stops just short, so that neither the panel nor a wall that it hangs on is in the way.
        const auto& [origin, direction] = *reading.ray;
        const float clear = std::max(ray_length_ - 0.02F, 0.0F);
        if (options_.is_blocked(origin, origin + direction * clear)) return {};
    }
    return nearest;
}

void Pointer::update(const Frame& frame, const Panels& panels) {
    const Reading reading = read(frame);
    if (pointing_.is_down) {
        const auto held = std::ranges::find(panels, pointing_.panel, &Panel::node);
        pointing_ = held == panels.end() ? Pointing{} : keep_pressing(reading, **held);
    } else {
        is_poking_ = is_dragging_ = false;
        pointing_ = touch(reading, panels);
        if (!pointing_.panel) pointing_ = aim(reading, panels);
        if (pointing_.panel && reading.click.pressed)
            pointing_.is_down = pointing_.went_down = true;
    }
    for (const auto& panel : panels) {
        const bool is_known = reading.tip && panel->is_shown();
        panel->last_tips[hand_] = is_known ? std::optional(reading.tip_on(*panel)) : std::nullopt;
    }
    show_beam();
}

void Pointer::show_beam() {
    Scene& scene = rig_.scene();
    const bool is_shown = pointing_.panel && !pointing_.by_tip;
    for (const Node node : {beam_, dot_}) {
        if (scene.is_enabled(node) != is_shown) scene.set_enabled(node, is_shown);
    }
    if (!is_shown) return;
    const float radius = (0.002F + 0.003F * ray_length_) * (pointing_.is_down ? 0.6F : 1);
    scene.set_placement(beam_, {{0, ray_length_ / 2, 0}, rotation_x(90_deg), {1, 1, ray_length_}});
    scene.set_placement(dot_, {{0, ray_length_, 0}, {}, Vec3{1, 1, 1} * radius});
}

}  // namespace vergence::ui
