#include <random>

#include "level.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

std::string headset_at(const ScratchFolder& folder, int hertz) {
    return folder.write("headset.json", R"({"name": "Test", "render_size": [64, 64], "eyes": [{
        "tan": {"left": -1, "right": 1, "bottom": -1, "top": 1},
        "eye_to_head": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]}], "refresh_hz": )" +
                                            std::to_string(hertz) + "}");
}

// Up stairs, off their top, along a wall and round a curve, with a jump.
std::vector<Point<World>> course_at(int hertz) {
    const ScratchFolder folder;
    Level level({.app = {.headset = headset_at(folder, hertz)}});
    for (const float stair : {0.0F, 1.0F, 2.0F, 3.0F}) {
        level.box({-1, 1 + 0.3F * stair, 0}, {1, 3, 0.18F * (stair + 1)});
    }
    level.box({-9, 5, 0}, {9, 5.1F, 3});
    level.start({.controls = {.turning = Turning::smooth}});
    std::vector<Point<World>> path;
    // Every one of the three rates has a frame at each 18th of a second.
    for (int tick = 0; tick < 10 * 18; ++tick) {
        if (tick == 0) level.push_stick(Hand::left, {0.2F, 0.98F});
        if (tick == 80) level.push_stick(Hand::right, {0.8F, 0});
        if (tick == 140) level.walker->jump();
        level.step(hertz / 18);
        path.push_back(level.head());
    }
    EXPECT_EQ(level.count(WalkerEventType::landed), 2);
    EXPECT_GE(level.count(WalkerEventType::hit_wall), 1);
    return path;
}

TEST(Robustness, PathsAgreeAtEveryRefreshRate) {
    const std::vector<Point<World>> reference = course_at(90);
    for (const int hertz : {72, 144}) {
        const std::vector<Point<World>> path = course_at(hertz);
        float worst = 0;
        for (std::size_t tick = 0; tick < path.size(); ++tick) {
            worst = std::max(worst, distance(path[tick], reference[tick]));
        }
        EXPECT_LT(worst, 0.02) << hertz;
        RecordProperty(fmt::format("metres_apart_at_{}", hertz), fmt::format("{}", worst));
    }
}

// Walls with no thickness, as a square room turned by 20 degrees, full of things to get wedged in.
void build_cluttered_room(Level& level, const std::function<float(float, float)>& between) {
    level.scene.remove(level.floor);
    const MeshId sheet = level.scene.add(make_quad({20, 20}));
    for (const Angle side : {20_deg, 110_deg, 200_deg, 290_deg}) {
        level.scene.add_node({.mesh = sheet,
                              .position = Point<Parent>(rotate(Vec3{0, 3, 0}, rotation_z(side))),
                              .rotation = rotation_z(side)});
    }
    const MeshId slab = level.scene.add(make_plane({20, 20}));
    level.scene.add_node({.mesh = slab});
    level.scene.add_node({.mesh = slab, .position = {0, 0, 3.2F}});
    const MeshId things[] = {level.scene.add(make_box()), level.scene.add(make_cone(0.5F, 1, 7))};
    for (int thing = 0; thing < 24; ++thing) {
        const Vec3 place = rotate(Vec3{between(1.5F, 3.5F), 0, between(-0.4F, 0.6F)},
                                  rotation_z(degrees(between(0, 360))));
        level.scene.add_node(
            {.mesh = things[thing % 2],
             .position = Point<Parent>(place),
             .rotation =
                 to_quaternion(Heading{degrees(between(0, 360)), degrees(between(-40, 40))}),
             .scale = {between(0.1F, 1.2F), between(0.1F, 1.2F), between(0.1F, 1.2F)}});
    }
}

TEST(Robustness, NeverPassesThroughAWallOrAFloor) {
    std::mt19937 random(20270102);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() >> 8) / (1 << 24);
    };
    Level level;
    build_cluttered_room(level, between);
    level.start({.speed = 6, .body = {.jump_height = 1}});
    float travelled = 0;
    for (int step = 0; step < 100'000; ++step) {
        const float choice = between(0, 100);
        if (choice < 4) {
            level.push_stick(Hand::left, {between(-1, 1), between(-1, 1)});
        } else if (choice < 6) {
            level.push_stick(Hand::right, {between(-1, 1), choice < 4.5F ? 1.0F : 0.0F});
        } else if (choice < 8) {
            level.move_head({between(-1, 1), between(-1, 1), between(0.5F, 2)},
                            {degrees(between(0, 360))});
        } else if (choice < 9) {
            level.walker->jump();
        } else if (choice < 12) {
            level.simulator().apply({.missed_frames = static_cast<std::uint32_t>(between(1, 40))});
        }
        const Point<World> before = level.walker->feet();
        level.step();
        const Vec3 feet = rotate(level.walker->feet().xyz(), rotation_z(-20_deg));
        ASSERT_LT(std::max(std::abs(feet.x), std::abs(feet.y)), 3 - 0.19) << step;
        ASSERT_GT(feet.z, -0.001) << step;
        ASSERT_LT(level.walker->body().b.z, 3.2 - 0.19) << step;
        const auto contact = level.walker->colliders().deepest_contact(level.walker->body());
        ASSERT_LT(contact.value_or(Contact{}).depth, 0.005) << step;
        travelled += distance(before, level.walker->feet());
    }
    EXPECT_GT(travelled, 3000);
    EXPECT_GT(level.count(WalkerEventType::hit_wall), 1000);
    EXPECT_GT(level.count(WalkerEventType::teleported), 20);
}

}  // namespace
}  // namespace vergence::test
