#include "interact/body.hpp"

#include <algorithm>

namespace vergence {
namespace {

// As shares of the radius: the overlap that is put up with, and the gap that a push leaves.
constexpr float tolerated_overlap = 0.01F;
constexpr float push_gap = 0.0005F;
constexpr int most_pushes = 8;

}  // namespace

Capsule Body::capsule_at(const Point<World>& position) const {
    const float top = std::max(height_, least_height()) - shape.radius;
    return {position + upwards(shape.step_height + shape.radius), position + upwards(top),
            shape.radius};
}

bool Body::fits_at(const Point<World>& position) const {
    const auto contact = colliders_.deepest_contact(capsule_at(position));
    return !contact || contact->depth <= shape.radius * tolerated_overlap;
}

bool Body::is_level_enough(const Touch& touch) const {
    return touch.normal.z >= cos(shape.slope_limit) - 1e-4F;
}

std::optional<Touch> Body::ground_at(const Point<World>& position) const {
    const float reach = shape.step_height + shape.radius * tolerated_overlap;
    const auto probe = [&](const Point<World>& middle) {
        return colliders_.cast(middle + upwards(reach), middle - upwards(reach));
    };
    const std::optional<RayHit> center = probe(position);
    if (center && is_level_enough(*center)) return *center;

    // Over a gap or past an edge, the rim of the body still finds a hold.
    std::optional<Touch> highest;
    for (int spoke = 0; spoke < 8; ++spoke) {
        const Angle angle = 45_deg * static_cast<float>(spoke);
        const auto rim =
            probe(position + Direction<World>{cos(angle), sin(angle), 0} * (shape.radius * 0.95F));
        if (rim && is_level_enough(*rim) && (!highest || rim->point.z > highest->point.z)) {
            highest = *rim;
        }
    }
    if (highest || !center) return highest;
    return *center;
}

void Body::set_height(float wanted, bool collides) {
    const float before = std::max(height_, least_height());
    height_ = wanted;
    if (!collides || wanted <= before || fits_at(feet)) return;
    height_ = std::min(wanted, before + longest_step());
    if (!fits_at(feet)) height_ = before;
}

void Body::put_at(const Point<World>& position) {
    feet = position;
    ground = ground_at(feet);
    if (ground && !is_level_enough(*ground)) ground.reset();
    if (ground) feet.z = ground->point.z;
}

void Body::find_room() {
    for (int push = 0; push < 4 && !fits_at(feet); ++push) step({});
    if (fits_at(feet)) return;
    // Inside something narrow, each side pushes it towards the other.
    constexpr int rings = 6;
    constexpr int spokes = 8;
    for (int place = spokes; place < (rings + 1) * spokes; ++place) {
        const int ring = place / spokes;
        const Angle angle = 45_deg * static_cast<float>(place);
        const Point<World> beside = feet + Direction<World>{sin(angle), cos(angle), 0} *
                                               (shape.radius * static_cast<float>(ring));
        const std::optional<Touch> below = ground_at(beside);
        if (below && is_level_enough(*below) && fits_at({beside.x, beside.y, below->point.z})) {
            put_at(beside);
            return;
        }
    }
}

std::optional<Point<World>> Body::pushed_clear(Point<World> target, Push push) {
    const Point<World> start = target;
    std::optional<Contact> contact = colliders_.deepest_contact(capsule_at(target));
    const float first_depth = contact ? contact->depth : 0;
    for (int count = 0; contact && count < most_pushes; ++count) {
        const Direction<World> way =
            push == Push::sideways ? level_part(contact->normal) : contact->normal;
        if (push == Push::sideways) wall = *contact;
        if (length(way) < 0.05F) break;
        const float needed = (contact->depth + shape.radius * push_gap) / length(way);
        target += normalize(way) * std::min(needed, longest_step());
        contact = colliders_.deepest_contact(capsule_at(target));
    }
    const float depth = contact ? contact->depth : 0;
    const float tolerated = shape.radius * tolerated_overlap;
    if (depth <= tolerated && distance(start, target) < shape.radius / 2) return target;

    // A body that something has moved into may go wherever it is no worse off.
    const auto here = colliders_.deepest_contact(capsule_at(feet));
    if (!here || here->depth <= 2 * tolerated) return std::nullopt;
    if (depth < here->depth - tolerated) return target;
    return first_depth <= here->depth + tolerated / 100 ? std::optional(start) : std::nullopt;
}

bool Body::try_step_on_ground(const Direction<World>& offset) {
    std::optional<Point<World>> target = pushed_clear(feet + offset, Push::sideways);
    if (!target) return false;
    std::optional<Touch> next = ground_at(*target);
    if (next && !next->surface.walkable && ground->surface.walkable && next->node != ground->node) {
        wall = *next;
        wall->normal = -normalize(offset);
        return false;
    }
    // Something steep within a step, such as a bevel, bears the body at the height that it has.
    if (next && is_level_enough(*next) &&
        std::abs(next->point.z - target->z) > shape.radius * push_gap) {
        const auto settled = pushed_clear({target->x, target->y, next->point.z}, Push::sideways);
        if (!settled && next->point.z > target->z) return false;
        target = settled.value_or(*target);
    }
    stepped += target->z - feet.z;
    feet = *target;
    ground = next;
    return true;
}

void Body::step(const Direction<World>& offset) {
    if (!ground) {
        feet = pushed_clear(feet + offset, Push::sideways).value_or(feet);
        return;
    }
    if (try_step_on_ground(offset) || offset == Direction<World>{}) return;
    // The edge of a forbidden floor or of a low ceiling has no normal to slide along, so it feels
    // for a way to either side.
    for (const Angle angle : {30_deg, -30_deg, 60_deg, -60_deg}) {
        const Direction<World> turned(rotate(offset.xyz(), rotation_z(angle)));
        if (try_step_on_ground(turned * cos(angle))) return;
    }
}

void Body::step_vertically(float offset) {
    const float before = feet.z;
    feet = pushed_clear(feet + upwards(offset), Push::any_way).value_or(feet);
    const std::optional<Touch> below = ground_at(feet);
    if (!below || below->point.z < feet.z) return;
    if (!is_level_enough(*below)) {
        // The feet, which hang below the capsule, slide down the slope too.
        const Direction<World> downhill = level_part(below->normal);
        const float out = (below->point.z - feet.z) * below->normal.z / length(downhill);
        step(normalize(downhill) * std::min(out, longest_step()));
        return;
    }
    if (fits_at({feet.x, feet.y, below->point.z})) {
        stepped += std::max(below->point.z - std::max(before, feet.z), 0.0F);
        feet.z = below->point.z;
    }
    if (offset <= 0) ground = below;
}

void Body::walk_towards(const Point<World>& target) {
    constexpr int most_steps = 1000;
    for (int count = 0; count < most_steps; ++count) {
        const Direction<World> way = level_part(target - feet);
        const float stride = std::min(length(way), longest_step());
        if (stride < shape.radius * push_gap) return;
        step(normalize(way) * stride);
        if (length(level_part(target - feet)) > length(way) - stride / 10) return;
    }
}

void Body::shift(const Direction<World>& offset) {
    constexpr float most_steps = 1000;
    const Point<World> target = feet + offset;
    const float steps = std::ceil(length(offset) / longest_step());
    if (steps > most_steps) {
        feet = target;
        return;
    }
    for (auto left = static_cast<int>(steps); left > 0; --left) {
        const Direction<World> way = target - feet;
        const float stride = std::min(length(way) / static_cast<float>(left), longest_step());
        feet = pushed_clear(feet + normalize(way) * stride, Push::any_way).value_or(feet);
    }
}

}  // namespace vergence
