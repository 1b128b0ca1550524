// The walker's states, and the order of things in a frame.
#include <algorithm>

#include "core/fail.hpp"
#include "interact/walker_state.hpp"

namespace vergence {
namespace {

// After a longer stall, going the whole way would only startle.
constexpr double longest_frame_seconds = 0.25;

Colliders all_colliders(const Scene& scene) {
    Colliders colliders(scene);
    colliders.add();
    return colliders;
}

void check_walker_settings(const WalkerSettings& settings) {
    const auto require = [](const char* name, double value, double low, double high) {
        if (value >= low && value <= high) return;
        fail(ErrorCode::bad_argument, "the walker's {} must be from {} to {}, not {}", name, low,
             high, value);
    };
    require("speed", settings.speed, 0, 100);
    require("snap_angle", settings.snap_angle.degrees(), 0, 180.001);
    require("turn_per_second", settings.turn_per_second.degrees(), 0, 3600);
    require("radius", settings.body.radius, 0.05F, 2);
    require("step_height", settings.body.step_height, 0.01F, 2);
    require("slope_limit", settings.body.slope_limit.degrees(), 0, 85);
    require("max_lean", settings.body.max_lean, 0, 1000);
    require("gravity", settings.body.gravity, 0, 1000);
    require("jump_height", settings.body.jump_height, 0, 100);
    require("launch_speed", settings.teleport.launch_speed, 0.1F, 100);
    require("max_back_off", settings.teleport.max_back_off, 0, 100);
    require("blink", settings.teleport.blink.seconds(), 0, 10);

    const WalkerControls& controls = settings.controls;
    const bool turns_too =
        controls.turning != Turning::none && controls.turn_hand == controls.move_hand;
    if (controls.steering != Steering::none &&
        (turns_too || controls.teleport_hand == controls.move_hand)) {
        fail(ErrorCode::bad_argument,
             "the {} stick cannot both move and turn or teleport; give those to the other hand",
             name_of(controls.move_hand));
    }
}

}  // namespace

Walker::Walker(Rig& rig, const WalkerSettings& settings)
    : Walker(rig, all_colliders(rig.scene()), settings) {}

Walker::Walker(Rig& rig, Colliders colliders, const WalkerSettings& settings)
    : state_(std::make_unique<State>(rig, std::move(colliders))) {
    set_settings(settings);
    state_->colliders.ignore(rig.nodes().root);
}

Walker::~Walker() = default;

void Walker::update(const Frame& frame) {
    State& state = *state_;
    if (state.rig.time() != frame.time) {
        fail(ErrorCode::out_of_order, "call rig.update(frame) before walker.update(frame)");
    }
    const auto elapsed = static_cast<float>(std::min(frame.delta.seconds(), longest_frame_seconds));
    state.colliders.update();
    if (state.has_body || frame.head.is_valid()) {
        state.fit_body();
        if (state.collides()) {
            state.ride_floor(elapsed);
            state.follow_head();
        }
        state.read_climb(frame);
        state.read_teleport(frame);
        const float blink = state.advance_blink(frame.delta);
        const Direction<World> velocity =
            state.read_velocity(frame, state.read_turn(frame, elapsed));
        if (frame.input(state.settings.controls.jump).pressed) jump();

        if (state.collides()) state.walk(velocity, elapsed);
        if (state.mode == WalkerState::flying) state.rig.move(velocity * elapsed);
        if (state.mode == WalkerState::following_path) state.advance_on_path(elapsed);
        const bool has_walls = state.collides() || state.mode == WalkerState::climbing;
        if (!has_walls) state.body.feet = state.rig.feet();
        state.remember_places();

        const Point<World> neck = state.body.capsule_at(state.body.feet).b;
        const float fade =
            has_walls ? wall_fade(state.colliders, neck, state.rig.head().position, state.scale())
                      : 0;
        state.comfort.set_fade(std::max(blink, fade));
        state.comfort.follow_motion(state.rig, state.settings.vignette, elapsed);
    }
    state.events.swap(state.coming_events);
    state.coming_events.clear();
}

void Walker::State::enter(WalkerState next) {
    mode = next;
    has_body = false;
    body.ground.reset();
    vertical_speed = 0;
    floor_velocity = {};
    view_lag = 0;
}

void Walker::State::teleport(const Point<World>& feet, std::optional<Angle> yaw) {
    rig.place(feet, yaw);
    const bool stays = mode == WalkerState::flying || mode == WalkerState::locked;
    enter(stays ? mode : WalkerState::walking);
    body.feet = feet;
    coming_events.push_back({WalkerEventType::teleported});
}

void Walker::teleport(const Point<World>& feet, std::optional<Angle> yaw) {
    state_->teleport(feet, yaw);
}

void Walker::walk() {
    if (!state_->collides()) state_->enter(WalkerState::walking);
}

void Walker::fly() {
    state_->enter(WalkerState::flying);
}

void Walker::lock() {
    state_->enter(WalkerState::locked);
}

void Walker::follow(std::vector<Point<World>> path, float metres_per_second) {
    if (!(metres_per_second > 0 && scalar::is_finite(metres_per_second)) ||
        !std::ranges::all_of(path, [](const auto& point) { return is_finite(point.xyz()); })) {
        fail(ErrorCode::bad_argument, "a path needs finite points and a speed above 0");
    }
    state_->enter(WalkerState::following_path);
    state_->path = std::move(path);
    state_->next_point = 0;
    state_->path_position.reset();
    state_->path_speed = metres_per_second;
}

void Walker::jump() {
    State& state = *state_;
    if (state.mode != WalkerState::walking || !state.body.ground) return;
    state.vertical_speed = std::sqrt(2 * state.body.shape.gravity * state.body.shape.jump_height) +
                           std::max(state.floor_velocity.z, 0.0F);
    state.body.ground.reset();
    state.note_ground();
}

WalkerState Walker::state() const {
    return state_->mode;
}

std::span<const WalkerEvent> Walker::events() const {
    return state_->events;
}

Node Walker::floor() const {
    return state_->body.ground ? state_->body.ground->node : Node{};
}

Point<World> Walker::feet() const {
    return state_->body.feet;
}

Capsule Walker::body() const {
    return state_->body.capsule_at(feet());
}

const TeleportAim* Walker::teleport_aim() const {
    return state_->is_aiming ? &state_->aim : nullptr;
}

Colliders& Walker::colliders() {
    return state_->colliders;
}

const WalkerSettings& Walker::settings() const {
    return state_->settings;
}

void Walker::set_settings(const WalkerSettings& settings) {
    check_walker_settings(settings);
    state_->settings = settings;
}

}  // namespace vergence
