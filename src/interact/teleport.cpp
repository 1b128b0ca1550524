#include "interact/teleport.hpp"

#include <vergence/math/rotations.hpp>
#include <vergence/scene/shapes.hpp>

namespace vergence {
namespace {

// The arc keeps its shape whatever gravity the body has.
constexpr float arc_gravity = 9.81F;
constexpr float ring_radius = 0.25F;

bool can_stand_on(const Touch& touch, const Body& body) {
    return touch.surface.walkable && body.is_level_enough(touch);
}

// The nearest place with room for the body, on the way back to the user.
std::optional<Point<World>> back_off(const Point<World>& hit, const Point<World>& user,
                                     const Body& body, float furthest) {
    if (body.fits_at(hit)) return hit;
    const Direction<World> back = level_part(user - hit);
    const auto steps = static_cast<int>(std::min(furthest, length(back)) / body.longest_step());
    Point<World> place = hit;
    for (int step = 0; step < steps; ++step) {
        place += normalize(back) * body.longest_step();
        const std::optional<Touch> ground = body.ground_at(place);
        if (!ground || !can_stand_on(*ground, body)) continue;
        place.z = ground->point.z;
        if (body.fits_at(place)) return place;
    }
    return std::nullopt;
}

}  // namespace

void trace_teleport(const Ray<World>& ray, const Colliders& colliders, const Body& body,
                    const TeleportSettings& settings, float scale, TeleportAim& aim) {
    aim.arc.assign(1, ray.origin);
    aim.target.reset();
    aim.is_valid = false;
    // Long enough to come down from straight up, and half as much again for drops.
    const float flight_time = 3 * settings.launch_speed / arc_gravity;
    std::optional<RayHit> hit;
    for (int segment = 1; segment <= max_arc_segments && !hit; ++segment) {
        const float time = flight_time * static_cast<float>(segment) / max_arc_segments;
        const Point<World> next = ray.origin + (ray.direction * (settings.launch_speed * time) -
                                                upwards(arc_gravity * time * time / 2)) *
                                                   scale;
        hit = colliders.cast(aim.arc.back(), next);
        aim.arc.push_back(hit ? hit->point : next);
    }
    if (!hit) return;
    aim.target = hit->point;
    // A hand that is stuck through a wall must not take the body along.
    if (!can_stand_on(*hit, body) || colliders.cast(body.capsule_at(body.feet).b, ray.origin))
        return;
    if (const auto place = back_off(hit->point, ray.origin, body, settings.max_back_off * scale)) {
        aim.target = place;
        aim.is_valid = true;
    }
}

TeleportMarker::~TeleportMarker() {
    if (!scene_.contains(root_)) return;
    scene_.remove(root_);
}

void TeleportMarker::make_nodes() {
    root_ = scene_.add_node({.name = "teleport"});
    material_ = scene_.add(Material{.shading = Shading::unlit});
    const MeshId tube = scene_.add(make_cylinder(0.006F, 1, 8));
    const MeshId ring = scene_.add(make_torus(ring_radius, 0.015F));
    const MeshId cone = scene_.add(make_cone(0.07F, 0.14F, 12));
    segments_.resize(max_arc_segments);
    for (Node& segment : segments_) {
        segment = scene_.add_node({.mesh = tube, .material = material_, .parent = root_});
    }
    target_ = scene_.add_node({.mesh = ring, .material = material_, .parent = root_});
    arrow_ = scene_.add_node({.mesh = cone,
                              .material = material_,
                              .position = {0, ring_radius + 0.09F, 0},
                              .rotation = rotation_x(-90_deg),
                              .scale = {1, 0.2F, 1},
                              .parent = target_});
    // The nodes keep these alive.
    for (const MeshId mesh : {tube, ring, cone}) scene_.release(mesh);
    scene_.release(material_);
}

void TeleportMarker::show(const TeleportAim& aim, const TeleportSettings& settings, float scale) {
    if (!scene_.contains(root_)) make_nodes();
    scene_.set_enabled(root_, true);
    const Material material{
        .base_color = aim.is_valid ? settings.valid_color : settings.invalid_color,
        .shading = Shading::unlit};
    if (scene_.material(material_) != material) scene_.replace(material_, material);

    for (std::size_t index = 0; index < segments_.size(); ++index) {
        const bool is_used = index + 1 < aim.arc.size() && aim.arc[index] != aim.arc[index + 1];
        scene_.set_enabled(segments_[index], is_used);
        if (!is_used) continue;
        const Direction<World> along = aim.arc[index + 1] - aim.arc[index];
        // It thickens with distance, or the far end would be thinner than a pixel.
        const float width = scale + distance(aim.arc[0], aim.arc[index]) * 0.25F;
        scene_.set_placement(segments_[index], {relabel<Parent>(aim.arc[index] + along / 2),
                                                rotation_between(up_in<World>, along),
                                                {width, width, length(along)}});
    }
    scene_.set_enabled(target_, aim.target.has_value());
    scene_.set_enabled(arrow_, aim.is_valid);
    if (aim.target) {
        scene_.set_placement(target_, {relabel<Parent>(*aim.target + upwards(0.02F * scale)),
                                       rotation_z(aim.yaw), Vec3{1, 1, 1} * scale});
    }
}

void TeleportMarker::hide() {
    if (scene_.contains(root_)) scene_.set_enabled(root_, false);
}

}  // namespace vergence
