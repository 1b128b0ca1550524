// Walks, turns, jumps and aims teleports through two kinds of level, and times Walker::update.
#include <algorithm>
#include <random>

#include <fmt/core.h>

#include <vergence/core/platform.hpp>
#include <vergence/testing/session.hpp>
#include <vergence/vergence.hpp>

namespace {

using namespace vergence;

constexpr float level_width = 100;

/// One mesh of hills, some too steep to climb.
void add_terrain(Scene& scene, int triangles) {
    const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(triangles / 2.0)));
    Mesh mesh;
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const Vec2 at = Vec2{static_cast<float>(column), static_cast<float>(row)} *
                                (level_width / static_cast<float>(side)) -
                            Vec2{level_width, level_width} / 2;
            mesh.positions.push_back(extend(at, 1.3F * std::sin(at.x) * std::sin(at.y / 2)));
            if (row == side || column == side) continue;
            const std::uint32_t here = row * (side + 1) + column, next = here + side + 1;
            mesh.indices.insert(mesh.indices.end(),
                                {here, here + 1, next, next, here + 1, next + 1});
        }
    }
    scene.add_node({.mesh = scene.add(std::make_shared<const PreparedMesh>(
                        std::move(mesh), PreparedMesh::Use::changing))});
}

/// A floor strewn with boulders, a node each.
void add_boulders(Scene& scene, int triangles) {
    scene.add_node({.mesh = scene.add(make_plane({level_width, level_width}))});
    const MeshId boulder = scene.add(make_sphere(0.5F, 16));
    const auto each = static_cast<int>(scene.mesh(boulder).mesh().indices.size() / 3);
    std::mt19937 random(1);
    std::uniform_real_distribution<float> across(-level_width / 2, level_width / 2);
    for (int added = 0; added < triangles; added += each) {
        scene.add_node({.mesh = boulder, .position = {across(random), across(random), 0.3F}});
    }
}

/// Returns the mean share of a 90 Hz frame.
double measure(const char* name, void (*build)(Scene&, int), int triangles) {
    testing::Session vr({.app = {.headset = "vive"}});
    build(vr.scene, triangles);
    const Duration start = platform::steady_time();
    Walker walker(vr.rig, {.controls = {.turning = Turning::smooth}, .speed = 3});
    const Duration set_up = platform::steady_time() - start;

    std::vector<double> times;
    int walls = 0;
    vr.each_frame([&](const Frame& frame) {
        const Duration before = platform::thread_cpu_time();
        walker.update(frame);
        times.push_back((platform::thread_cpu_time() - before).seconds() * 1e6);
        walls += std::ranges::count(walker.events(), WalkerEventType::hit_wall, &WalkerEvent::type);
    });
    std::mt19937 random(2);
    std::uniform_real_distribution<float> any(-1, 1);
    vr.push_stick(Hand::left, {0, 1});
    for (int second = 0; second < 200; ++second) {
        const bool aims = second % 10 == 8;
        vr.push_stick(Hand::right, aims ? Vec2{0, 1} : Vec2{second % 10 == 9 ? 0 : any(random), 0});
        vr.move_head({any(random) / 10, any(random) / 10, 1.6F});
        if (second % 7 == 0) walker.jump();
        if (length(walker.feet().xyz()) > level_width / 3) walker.teleport({0, 0, 1});
        vr.step(90);
    }

    std::ranges::sort(times);
    double mean = 0;
    for (const double time : times) mean += time / static_cast<double>(times.size());
    const double share = mean * 90 / 1e6;
    fmt::print("{:<9} {:>10} {:>9.0f} {:>6} {:>10.1f} {:>8.1f} {:>7.1f} {:>11.2f}%\n", name,
               triangles, set_up.milliseconds(), walls, times[times.size() / 2], mean,
               times[times.size() * 99 / 100], 100 * share);
    return share;
}

}  // namespace

int main() {
    fmt::print(
        "level      triangles set-up ms  walls  median us  mean us  p99 us  of 90 Hz frame\n");
    double worst = 0;
    for (const int triangles : {100'000, 1'000'000}) {
        worst = std::max({worst, measure("terrain", add_terrain, triangles),
                          measure("boulders", add_boulders, triangles)});
    }
    if (worst < 0.02) return 0;
    fmt::print(stderr, "A step should cost under 2% of a frame.\n");
    return 1;
}
