#include "interact/grab_search.hpp"

#include <vergence/math/intersect.hpp>

#include "interact/subtree.hpp"

namespace vergence {
namespace {

// The tangent of the angle by which an aim may miss.
constexpr float aim_slack = 0.06F;

struct Reach {
    bool is_free = false;
    Point<World> grip{};
    Ray<World> aim{};
    float near_distance = 0;
    float far_distance = 0;
};

// Most things end here, without their transforms being inverted.
bool could_reach(const Reach& reach, const Sphere<World>& sphere) {
    const Direction<World> from_grip = sphere.center - reach.grip;
    const float near_limit = sphere.radius + reach.near_distance;
    if (dot(from_grip, from_grip) <= near_limit * near_limit) return true;
    const Direction<World> from_aim = sphere.center - reach.aim.origin;
    const float along = scalar::clamp(dot(from_aim, reach.aim.direction), 0.0F, reach.far_distance);
    const Direction<World> miss = from_aim - reach.aim.direction * along;
    const float far_limit = sphere.radius + along * aim_slack;
    return dot(miss, miss) <= far_limit * far_limit;
}

// Ranks are from 0 within reach, from 2 for a hit of the aim, and from 4 for a near miss.
GrabTarget rate(const GrabItem& item, const Affine<Model, World>& to_world, float radius,
                const Reach& reach, bool may_be_far) {
    const Affine<World, Model> to_model = inverse(to_world);
    const auto nearest_to = [&](const Point<World>& point) {
        return closest_point(item.box, point * to_model) * to_world;
    };
    const float gap = distance(nearest_to(reach.grip), reach.grip);
    if (gap <= reach.near_distance) {
        // Of two things that the hand is inside, it means the smaller.
        const float size = gap + radius / 10;
        return {item, reach.grip, false, size / (1 + size)};
    }
    if (!may_be_far) return {};

    const Ray<World>& aim = reach.aim;
    const auto hit =
        intersect(Ray<Model>{aim.origin * to_model, aim.direction * to_model}, item.box);
    if (hit && *hit < reach.far_distance) {
        return {item, point_at(aim, *hit), true, 2 + *hit / reach.far_distance};
    }
    const float along = dot(item.box.center() * to_world - aim.origin, aim.direction);
    const Point<World> point = nearest_to(point_at(aim, along));
    const float miss = distance(point, point_at(aim, along));
    if (along > reach.far_distance || !(miss < along * aim_slack)) return {};
    return {item, point, true, 4 + miss / along};
}

bool is_behind_wall(const GrabTarget& target, const Reach& reach, const Scene& scene,
                    const Colliders& walls) {
    const auto hit = walls.cast(reach.aim.origin, target.point);
    return hit && !is_within(scene, hit->node, target.item.node) &&
           distance(hit->point, target.point) > reach.near_distance / 2;
}

}  // namespace

PerHand<GrabTarget> find_targets(std::span<const GrabItem> items, const Rig& rig,
                                 const PerHand<Node>& held, const GrabSettings& settings) {
    const Scene& scene = rig.scene();
    const float scale = rig.settings().world_scale;
    PerHand<Reach> reaches;
    for (const Hand hand : both_hands) {
        const InWorld<Grip> grip = rig.grip(hand);
        const InWorld<Aim> aim = rig.aim(hand);
        reaches[hand] = {grip.is_valid() && !held[hand], grip.position, aim.ray(),
                         settings.near_reach * scale,
                         aim.is_valid() ? settings.far_reach * scale : 0};
    }

    PerHand<GrabTarget> best;
    for (const GrabItem& item : items) {
        if (!scene.contains(item.node)) continue;
        const Affine<Model, World> to_world = scene.model_to_world(item.node);
        const Sphere<World> sphere{item.box.center() * to_world,
                                   length(item.box.size() * to_world) / 2};
        for (const Hand hand : both_hands) {
            if (!reaches[hand].is_free || !could_reach(reaches[hand], sphere)) continue;
            const bool may_be_far =
                item.grabbable.from_afar && item.node != held.left && item.node != held.right;
            const GrabTarget target =
                rate(item, to_world, sphere.radius, reaches[hand], may_be_far);
            if (target.rank < best[hand].rank && is_shown(scene, item.node)) best[hand] = target;
        }
    }
    for (const Hand hand : both_hands) {
        if (best[hand].is_far && settings.walls != nullptr &&
            is_behind_wall(best[hand], reaches[hand], scene, *settings.walls)) {
            best[hand] = {};
        }
    }
    return best;
}

}  // namespace vergence
