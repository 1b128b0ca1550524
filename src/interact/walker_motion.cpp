// How the body moves, and the rig with it.
#include <algorithm>
#include <utility>

#include "interact/walker_state.hpp"

namespace vergence {
namespace {

// Steps this short make the path the same whatever the display's rate.
constexpr float steps_per_second = 360;

// In the user's real metres and seconds.
constexpr float terminal_speed = 50;
constexpr float least_catch_up_speed = 2.5F;  // Of the view, after the body has taken a step.
constexpr float abyss_depth = 50;

}  // namespace

void Walker::State::fit_body() {
    body.shape = settings.body;
    for (float* length : {&body.shape.radius, &body.shape.step_height, &body.shape.max_lean,
                          &body.shape.gravity, &body.shape.jump_height}) {
        *length *= scale();
    }
    const Affine<Model, World> root = scene.model_to_world(rig.nodes().root);
    if (!has_body) {
        stand_under_head();
    } else if (root != root_to_world) {
        const Point<World> under_head = rig.feet();
        body.feet += under_head - under_head * inverse(root) * root_to_world;
    }
    if (mode == WalkerState::climbing) return;
    const float eyes = rig.head().position.z - rig.feet().z;
    body.set_height(eyes + head_clearance * scale(), collides());
}

void Walker::State::stand_under_head() {
    has_body = true;
    body.feet = rig.feet();
    if (!collides()) return;
    body.set_height(0, false);
    body.put_at(rig.feet());
    if (!body.ground) {
        // The floor may be higher than the rig's.
        const auto floor = colliders.cast(rig.head().position, rig.feet());
        if (floor && body.is_level_enough(*floor)) body.put_at(floor->point);
    }
    // Starting too near a wall is like leaning towards it.
    body.find_room();
    body.stepped = 0;
    rig.move(upwards(body.feet.z - rig.feet().z), Transition::jump);
    note_ground();
    remember_places();
}

void Walker::State::ride_floor(float elapsed) {
    if (!body.ground) return;
    floor_velocity = {};
    if (!scene.contains(body.ground->node)) return;
    const Affine<Model, World> now = scene.model_to_world(body.ground->node);
    if (now == floor_to_world || determinant(floor_to_world.linear) == 0) return;

    const Point<Model> foothold = body.feet * inverse(floor_to_world);
    const Direction<World> offset = foothold * now - foothold * floor_to_world;
    const Direction<World> forward = forward_in<World> * inverse(floor_to_world) * now;
    const Point<World> before = body.feet;
    body.shift(offset);
    rig.turn(radians(std::atan2(-forward.x, forward.y)));
    carry_rig(body.feet - before);
    if (elapsed > 0) floor_velocity = offset / elapsed;
}

void Walker::State::follow_head() {
    const Point<World> under_head = rig.feet();
    body.walk_towards(under_head);
    note_ground();
    const Direction<World> lean = level_part(under_head - body.feet);
    const float excess = length(lean) - body.shape.max_lean;
    if (excess > body.longest_step() / 100) rig.move(normalize(lean) * -excess, Transition::jump);
}

void Walker::State::walk(const Direction<World>& velocity, float elapsed) {
    const Point<World> start = body.feet;
    const float top_speed = length(velocity) + length(level_part(floor_velocity)) +
                            std::abs(vertical_speed) + body.shape.gravity * elapsed;
    const float rate = std::max(steps_per_second, top_speed / body.longest_step());
    const bool rests = body.ground && velocity == Direction<World>{};
    const int steps = rests ? 1 : std::max(static_cast<int>(std::ceil(rate * elapsed - 0.01F)), 1);
    const float step_time = elapsed / static_cast<float>(steps);
    const float catch_up =
        std::max(least_catch_up_speed * scale(), 2 * length(velocity)) * step_time;

    body.wall.reset();
    for (int step = 0; step < steps; ++step) {
        if (body.ground) {
            body.step(velocity * step_time);
        } else {
            body.step((velocity + level_part(floor_velocity)) * step_time);
            fall(step_time);
        }
        note_ground();
        view_lag -= std::exchange(body.stepped, 0.0F);
        view_lag -= std::clamp(view_lag, -catch_up, catch_up);
    }
    carry_rig(body.feet - start);

    const float impact = body.wall ? -dot(velocity, body.wall->normal) : 0;
    if (impact > 0 && !is_against_wall) {
        coming_events.push_back({WalkerEventType::hit_wall, body.wall->node, impact});
    }
    is_against_wall = impact > 0;
    if (!body.ground && last_foothold &&
        body.feet.z <
            std::min(colliders.bounds().min.z, last_foothold->z) - abyss_depth * scale()) {
        teleport(*last_foothold, {});
        fit_body();
    }
}

void Walker::State::fall(float elapsed) {
    const float speed_after =
        std::max(vertical_speed - body.shape.gravity * elapsed, -terminal_speed * scale());
    const float offset = (vertical_speed + speed_after) / 2 * elapsed;
    const float before = body.feet.z;
    body.step_vertically(offset);
    vertical_speed = speed_after;
    // A ceiling ends a jump, and what the body is wedged on keeps it from gathering speed.
    const float made = body.feet.z - before;
    if (!body.ground && std::abs(offset) > body.longest_step() / 50 && made / offset < 0.25F) {
        vertical_speed = 0;
    }
}

void Walker::State::note_ground() {
    if (body.ground && mode == WalkerState::falling) {
        mode = WalkerState::walking;
        coming_events.push_back({WalkerEventType::landed, body.ground->node, -vertical_speed});
        vertical_speed = 0;
    } else if (!body.ground && mode == WalkerState::walking) {
        mode = WalkerState::falling;
        coming_events.push_back({WalkerEventType::falling});
    }
}

void Walker::State::pull(const Direction<World>& offset) {
    const Point<World> before = body.feet;
    body.shift(offset);
    carry_rig(body.feet - before);
    // What the head does in the room moves the body too, as far as there is room.
    const Direction<World> lean = level_part(rig.feet() - body.feet);
    if (length(lean) < 10 * scale()) body.shift(lean);
    view_lag = rig.feet().z - body.feet.z;
}

void Walker::State::let_go() {
    // The legs go down again. If a ledge stops them, the view rises until the user stands on it.
    const int steps = static_cast<int>(std::ceil(-view_lag / body.longest_step()));
    const float drop = view_lag / static_cast<float>(std::max(steps, 1));
    for (int step = 0; step < steps && !body.ground; ++step) body.step_vertically(drop);
    body.stepped = 0;
    view_lag = rig.feet().z - body.feet.z;
    vertical_speed = 0;
    floor_velocity = {};
    mode = WalkerState::walking;
    note_ground();
}

void Walker::State::advance_on_path(float elapsed) {
    // Progress is kept apart from the feet, so that the user can still move about in the room.
    const Point<World> start = path_position.value_or(rig.feet());
    Point<World> position = start;
    float left = path_speed * elapsed;
    for (; next_point < path.size() && distance(position, path[next_point]) <= left; ++next_point) {
        left -= distance(position, path[next_point]);
        position = path[next_point];
    }
    if (next_point < path.size()) position += normalize(path[next_point] - position) * left;
    path_position = position;
    rig.move(position - start);
    if (next_point == path.size()) {
        enter(WalkerState::walking);
        fit_body();
        coming_events.push_back({WalkerEventType::path_finished});
    }
}

void Walker::State::carry_rig(const Direction<World>& body_offset) {
    const float rise = body.feet.z + view_lag - rig.feet().z;
    const bool is_rounding = std::abs(rise) < body.longest_step() / 1000;
    const Direction<World> offset = level_part(body_offset) + upwards(is_rounding ? 0 : rise);
    if (offset != Direction<World>{}) rig.move(offset);
}

void Walker::State::remember_places() {
    root_to_world = scene.model_to_world(rig.nodes().root);
    if (!body.ground || !scene.contains(body.ground->node)) return;
    floor_to_world = scene.model_to_world(body.ground->node);
    // Not at the very edge, from which the user would fall again at once.
    if (length(level_part(body.ground->point - body.feet)) < body.longest_step()) {
        last_foothold = body.feet;
    }
}

}  // namespace vergence
