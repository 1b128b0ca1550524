// Drops balls and boxes on a floor, lets them settle, and then throws them about one by one.
#include <algorithm>

#include <fmt/core.h>

#include <vergence/core/platform.hpp>
#include <vergence/interact/grabber.hpp>
#include <vergence/scene/shapes.hpp>
#include <vergence/testing/session.hpp>

namespace {

using namespace vergence;

constexpr float spacing = 0.3F;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

template <class Action>
double milliseconds_of(Action action) {
    const Duration before = platform::thread_cpu_time();
    action();
    return (platform::thread_cpu_time() - before).milliseconds();
}

void add_bodies(Scene& scene, Physics& physics, Grabber& grabber, int count) {
    const MeshId meshes[] = {scene.add(make_sphere(0.05F)),
                             scene.add(make_box({0.1F, 0.1F, 0.1F}))};
    const auto side = static_cast<int>(std::ceil(std::sqrt(count)));
    const auto along = [&](int index) {
        return spacing * static_cast<float>(2 * index - side) / 2;
    };
    for (int index = 0; index < count; ++index) {
        const Node node =
            scene.add_node({.mesh = meshes[index % 2],
                            .position = {along(index % side), along(index / side), 0.3F}});
        physics.add(node, {.shape = index % 2 == 0 ? BodyShape::sphere : BodyShape::box});
        grabber.add(node);
    }
}

/// Pulls a body up from the floor ahead and throws it, in a second. Returns whether it had one.
bool throw_one(testing::Session& vr, const Grabber& grabber, Angle yaw) {
    vr.move_hand(Hand::right, {0, 0, 1}, {yaw, -25_deg});
    vr.step(5);
    vr.press(Hand::right, "squeeze");
    vr.step(25);
    const bool had_one = static_cast<bool>(grabber.held(Hand::right));
    for (int frame = 1; frame <= 10; ++frame) {
        const float out = 0.04F * static_cast<float>(frame);
        vr.move_hand(Hand::right, {-out * sin(yaw), out * cos(yaw), 1}, {yaw, -25_deg});
        vr.step();
    }
    vr.release(Hand::right, "squeeze");
    vr.step(50);
    return had_one;
}

/// Returns whether the work was real.
bool measure(int count) {
    testing::Session vr({.app = {.headset = "vive"}});
    vr.scene.add_node({.mesh = vr.scene.add(make_plane({50, 50}))});
    Physics physics(vr.scene);
    physics.add_scenery();
    Grabber grabber(vr.rig, vr.app.runtime(), {.physics = &physics});
    const double set_up = milliseconds_of([&] { add_bodies(vr.scene, physics, grabber, count); });

    std::vector<double> grab_times, physics_times;
    vr.each_frame([&](const Frame& frame) {
        grab_times.push_back(milliseconds_of([&] { grabber.update(frame); }));
        physics_times.push_back(milliseconds_of([&] { physics.update(frame.delta); }));
    });
    vr.step(seconds(1.5));
    const double awake = median(physics_times);
    vr.step(seconds(2));
    physics_times.clear();
    int throws = 0;
    for (int turn = 0; turn < 10; ++turn) throws += throw_one(vr, grabber, degrees(36 * turn));
    fmt::print("{:>6} {:>10.0f} {:>11.3f} {:>13.2f} {:>12.2f} {:>7}\n", count, set_up,
               median(grab_times), awake, median(physics_times), throws);
    return throws > 0;
}

}  // namespace

int main() {
    fmt::print(
        "Median milliseconds of one thread for each frame, apart from the set-up.\n"
        "bodies  set-up ms  grabber ms  all awake ms  throwing ms  throws\n");
    return measure(1'000) && measure(10'000) ? 0 : 1;
}
