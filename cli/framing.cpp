#include "framing.hpp"

#include <algorithm>

#include <vergence/math/heading.hpp>
#include <vergence/scene/prefab.hpp>

namespace vergence::cli {
namespace {

constexpr Direction<World> eyes_over_feet{0, 0, standing_eye_height};

bool is_floor(const std::optional<RayHit>& hit) {
    return hit && hit->normal.z > cos(45_deg);
}

bool has_room_to_stand(const Colliders& colliders, const Point<World>& feet) {
    return !colliders.deepest_contact({feet + eyes_over_feet * 0.4F, feet + eyes_over_feet, 0.25F});
}

// How far the nearest wall is, if there are walls nearly all round. Inside a solid object there are
// none, since only the backs of its triangles would show.
std::optional<float> distance_to_walls(const Colliders& colliders, const Point<World>& head,
                                       float reach) {
    constexpr int rays = 16;
    constexpr int most_openings = 3;
    int openings = 0;
    float nearest = reach;
    for (int ray = 0; ray < rays; ++ray) {
        const Angle angle = 360_deg * (static_cast<float>(ray) / rays);
        const auto hit =
            colliders.cast(head, head + Direction<World>{cos(angle), sin(angle), 0} * reach);
        if (hit && hit->is_front) {
            nearest = std::min(nearest, hit->distance);
        } else if (++openings > most_openings) {
            return std::nullopt;
        }
    }
    return nearest;
}

// The lowest floor in that column with room over it.
std::optional<Point<World>> standing_place(const Colliders& colliders, Point<World> from,
                                           float top) {
    constexpr int most_surfaces = 16;
    for (int surface = 0; surface < most_surfaces; ++surface) {
        const auto hit = colliders.cast(from, {from.x, from.y, top});
        if (!hit) break;
        // From below, a floor shows its back.
        if (!hit->is_front && hit->normal.z < -cos(45_deg) &&
            has_room_to_stand(colliders, hit->point)) {
            return hit->point;
        }
        from.z = hit->point.z + 0.01F;
    }
    return std::nullopt;
}

}  // namespace

Box<World> world_bounds(const Prefab& prefab) {
    const Box<Model> box = measure(prefab).bounds;
    return {relabel<World>(box.min), relabel<World>(box.max)};
}

bool could_be_room(const Box<World>& bounds) {
    const Direction<World> size = bounds.size();
    return std::min({size.x, size.y, size.z}) > standing_eye_height + 0.2F;
}

std::optional<Pose<Head, World>> view_from_inside(const Colliders& colliders,
                                                  const Box<World>& bounds) {
    if (!could_be_room(bounds)) return std::nullopt;
    constexpr int grid = 7;
    const Direction<World> size = bounds.size();
    std::optional<Pose<Head, World>> best;
    float best_score = 0;
    int places = 0;
    for (int cell = 0; cell < grid * grid; ++cell) {
        const auto share = [](int index) { return (static_cast<float>(index) + 0.5F) / grid; };
        const Point<World> under = bounds.min + Direction<World>{size.x * share(cell % grid),
                                                                 size.y * share(cell / grid), -1};
        const auto feet = standing_place(colliders, under, bounds.max.z);
        if (!feet) continue;
        const Point<World> head = *feet + eyes_over_feet;
        const auto clearance = distance_to_walls(colliders, head, length(size));
        if (!clearance) continue;
        ++places;
        // Standing on the furniture gives a fine view, but a strange start.
        const float score = *clearance / (1 + 4 * (feet->z - bounds.min.z) / size.z);
        if (score > best_score) {
            best_score = score;
            best = {head};
        }
    }
    // A hollow in an object, or a gap among many, does not make a room of it.
    return places >= grid * grid / 8 ? best : std::nullopt;
}

std::optional<Pose<Head, World>> view_from_origin(const Colliders& colliders,
                                                  const Box<World>& bounds) {
    constexpr float least_extent = 2;
    if (std::min({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y}) < least_extent) {
        return std::nullopt;
    }
    const auto floor = colliders.cast({0, 0, 0.25F}, {0, 0, -0.25F});
    if (!is_floor(floor) || !floor->is_front || !has_room_to_stand(colliders, floor->point)) {
        return std::nullopt;
    }
    return Pose<Head, World>{floor->point + eyes_over_feet};
}

Pose<Head, World> view_from_outside(const Box<World>& bounds) {
    if (bounds.is_empty()) return {Point<World>{} + eyes_over_feet};
    const Direction<World> half = bounds.size() / 2;
    // Something that lies flat would be seen edge on.
    const Quat facing = rotation_x(half.z < 0.3F * half.y ? -35_deg : 0_deg);
    constexpr float half_view = 0.62F;  // A tangent. Both eyes of every headset see this much.
    constexpr float half_eye_distance = 0.035F;
    constexpr float nearest_comfortable = 0.15F;
    float back = 0;
    for (const float y : {-half.y, half.y}) {
        for (const float z : {-half.z, half.z}) {
            const Vec3 corner = rotate(Vec3{half.x, y, z}, inverse(facing));
            const float needed =
                std::max(corner.x + half_eye_distance, std::abs(corner.z)) / half_view;
            back = std::max(back, std::max(needed, nearest_comfortable) - corner.y);
        }
    }
    return {bounds.center() - Direction<World>(rotate(Vec3{0, back, 0}, facing)), facing};
}

std::optional<Point<World>> floor_under(const Colliders& colliders, const Point<World>& head) {
    const auto hit = colliders.cast(head, head - Direction<World>{0, 0, 3});
    return is_floor(hit) ? std::optional(hit->point) : std::nullopt;
}

}  // namespace vergence::cli
