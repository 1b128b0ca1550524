#include "frames/workload.hpp"

#include <algorithm>
#include <random>

#include <vergence/core/files.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/math/heading.hpp>

#include "core/fail.hpp"
#include "core/json.hpp"

namespace bench {
namespace {

constexpr int small_shape_count = 16;
constexpr int plain_paint_count = 32;

class Dice {
public:
    explicit Dice(int seed) : engine_(seed) {}

    double share() { return static_cast<double>(engine_()) / std::minstd_rand::modulus; }
    float between(double low, double high) {
        return static_cast<float>(low + (high - low) * share());
    }
    int below(int count) { return static_cast<int>(share() * count); }

private:
    std::minstd_rand engine_;
};

// A ball of `segments` x `rings` quads, with one vertex at each pole.
Shape small_shape(int index) {
    constexpr std::array<std::array<std::uint32_t, 2>, small_shape_count> sizes{{{6, 2},
                                                                                 {8, 2},
                                                                                 {6, 3},
                                                                                 {8, 3},
                                                                                 {7, 4},
                                                                                 {9, 4},
                                                                                 {8, 5},
                                                                                 {10, 5},
                                                                                 {10, 6},
                                                                                 {12, 6},
                                                                                 {12, 7},
                                                                                 {12, 8},
                                                                                 {14, 8},
                                                                                 {14, 9},
                                                                                 {14, 10},
                                                                                 {15, 11}}};
    const std::uint32_t segments = sizes[index][0];
    const std::uint32_t rings = sizes[index][1];
    const float height = 1 - 0.15F * static_cast<float>(index % 4);
    Shape shape;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t segment = 0; segment < (ring % rings == 0 ? 1 : segments); ++segment) {
            const Angle down = degrees(180.0 * ring / rings);
            const Angle around = degrees(360.0 * segment / segments);
            const Vec3 unit{sin(down) * sin(around), -sin(down) * cos(around), cos(down)};
            shape.positions.push_back(unit * Vec3{1, 1, height});
            shape.normals.push_back(normalize(unit * Vec3{1, 1, 1 / height}));
        }
    }
    const auto at = [&](std::uint32_t ring, std::uint32_t segment) {
        return ring == 0 ? 0 : 1 + (ring - 1) * segments + (ring == rings ? 0 : segment % segments);
    };
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t s = 0; s < segments; ++s) {
            if (ring + 1 < rings)
                shape.indices.insert(shape.indices.end(),
                                     {at(ring, s), at(ring + 1, s), at(ring + 1, s + 1)});
            if (ring > 0)
                shape.indices.insert(shape.indices.end(),
                                     {at(ring, s), at(ring + 1, s + 1), at(ring, s + 1)});
        }
    }
    return shape;
}

Workload with_small_shapes() {
    Workload workload;
    for (int i = 0; i < small_shape_count; ++i) workload.shapes.push_back(small_shape(i));
    const auto step = [](int count, float size) { return size * static_cast<float>(count); };
    for (int i = 0; i < plain_paint_count; ++i) {
        workload.paints.push_back(
            {{step(1 + i % 4, 0.25F), step(1 + i / 4 % 4, 0.25F), 0.3F + step(i / 16, 0.7F)}});
    }
    return workload;
}

Object small_object(Dice& dice, const Vec3& position) {
    return {position,
            dice.between(0, 2 * pi<double>),
            dice.between(0.15, 0.5),
            dice.below(small_shape_count),
            dice.below(plain_paint_count),
            dice.between(0, 2 * pi<double>)};
}

// Small objects in a box of 200 x 200 x 20 m around the viewer.
Workload field(Dice& dice, int count) {
    Workload workload = with_small_shapes();
    for (int i = 0; i < count; ++i) {
        const Vec3 drawn{dice.between(-100, 100), dice.between(-10, 10), dice.between(-100, 100)};
        workload.objects.push_back(small_object(dice, {drawn.x, -drawn.z, drawn.y}));
    }
    return workload;
}

// Stands on z = 0.
Shape block(const Vec3& size) {
    Shape shape;
    for (int face = 0; face < 6; ++face) {
        Vec3 normal;
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        const Vec3 u{std::abs(normal.z), std::abs(normal.x), std::abs(normal.y)};
        const Vec3 v = cross(normal, u);
        const auto first = static_cast<std::uint32_t>(shape.positions.size());
        for (const Vec3& corner : {-u - v, u - v, u + v, v - u}) {
            shape.positions.push_back((normal + corner + Vec3{0, 0, 1}) * size / 2);
            shape.normals.push_back(normal);
        }
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
            shape.indices.push_back(first + corner);
    }
    return shape;
}

// 10 x 10 blocks of four buildings, with 10 m streets, seen from a crossing. The small objects are
// everywhere, up to the third storey: in the streets, the alleys and the buildings.
Workload city(Dice& dice, int count) {
    Workload workload = with_small_shapes();
    constexpr int heights = 8;
    for (int i = 0; i < heights; ++i)
        workload.shapes.push_back(block({14, 14, 12 + 4 * static_cast<float>(i)}));
    workload.shapes.push_back(block({400, 400, 1}));
    workload.objects.push_back({.position = {0, 0, -1}, .shape = small_shape_count + heights});
    const auto along = [](int lot) {
        const int metres = lot / 2 * 40 + lot % 2 * 16 - 188;
        return static_cast<float>(metres);
    };
    for (int lot = 0; lot < 400; ++lot) {
        workload.objects.push_back({.position = {along(lot % 20), along(lot / 20), 0},
                                    .shape = small_shape_count + dice.below(heights),
                                    .paint = dice.below(plain_paint_count)});
    }
    while (std::ssize(workload.objects) < count) {
        const Vec3 position{dice.between(-200, 200), dice.between(-200, 200), dice.between(0.3, 9)};
        if (length(position) > 4) workload.objects.push_back(small_object(dice, position));
    }
    return workload;
}

// A lumpy ring of 50,000 triangles, within the unit sphere.
Shape sculpture(Dice& dice) {
    constexpr std::uint32_t segments = 250;
    constexpr std::uint32_t sides = 100;
    const Vec4 waves{static_cast<float>(2 + dice.below(5)), static_cast<float>(1 + dice.below(4)),
                     static_cast<float>(9 + dice.below(14)), dice.between(0, 6)};
    const auto point = [&](float u, float v) {
        const Angle around = degrees(360 * u);
        const Angle across = degrees(360 * v);
        const float tube = 0.25F +
                           0.07F * sin(around * waves.x + across * waves.y + radians(waves.w)) +
                           0.015F * sin(around * waves.z) * cos(across * 5);
        return Vec3{cos(around), 0, sin(around)} * (0.65F + tube * cos(across)) +
               Vec3{0, -tube * sin(across), 0};
    };
    Shape shape;
    for (std::uint32_t i = 0; i <= segments; ++i) {
        for (std::uint32_t j = 0; j <= sides; ++j) {
            const Vec2 uv{static_cast<float>(i % segments) / segments,
                          static_cast<float>(j % sides) / sides};
            const Vec3 here = point(uv.x, uv.y);
            shape.positions.push_back(here);
            shape.normals.push_back(normalize(
                cross(point(uv.x + 1e-3F, uv.y) - here, point(uv.x, uv.y + 1e-3F) - here)));
            shape.uvs.push_back({static_cast<float>(i) / segments, static_cast<float>(j) / sides});
            if (i == segments || j == sides) continue;
            const std::uint32_t at = i * (sides + 1) + j;
            shape.indices.insert(shape.indices.end(),
                                 {at, at + sides + 1, at + sides + 2, at, at + sides + 2, at + 1});
        }
    }
    return shape;
}

// Each mesh has its own texture, and stands 1 to 60 m away.
Workload gallery(Dice& dice, int count) {
    Workload workload;
    for (int i = 0; i < count; ++i) {
        workload.shapes.push_back(sculpture(dice));
        auto texture = Image::filled(256, 256);
        std::array<Pixel, 2> colors{};
        for (Pixel& color : colors)
            std::ranges::generate(color,
                                  [&] { return static_cast<std::uint8_t>(40 + dice.below(200)); });
        for (std::size_t texel = 0; texel < texture.pixels.size(); ++texel)
            texture.pixels[texel] = colors[(texel / 32 + texel / 16384) % 2];
        workload.paints.push_back({.texture = std::move(texture)});
        const Vec3 away{0, dice.between(1, 60), dice.between(0.5, 3)};
        workload.objects.push_back(
            {rotate(away, rotation_z(degrees(dice.between(0, 360)))), dice.between(0, 6), 1, i, i});
    }
    return workload;
}

// An A-Frame recording: +Y up, degrees, R = Ry Rx Rz, about 90 poses a second.
std::vector<Pose<Head, World>> recorded_head(const std::string& path) {
    std::vector<Pose<Head, World>> poses;
    for (const Json& pose :
         Json::parse(read_file(path, 1 << 26), path).at("camera").at("poses").items(1 << 20)) {
        const auto read = [&](const char* part, const char* axis) {
            return static_cast<float>(pose.at(part).at(axis).number(-1e3, 1e3));
        };
        poses.push_back(
            {{read("position", "x"), -read("position", "z"), read("position", "y")},
             to_quaternion(Heading{degrees(read("rotation", "y")), degrees(read("rotation", "x")),
                                   degrees(-read("rotation", "z"))})});
    }
    // It begins with a look at the floor. From here the head is level and turning.
    constexpr int start = 430;
    const Direction<World> from_origin{poses.at(start).position.x, poses[start].position.y, 0};
    poses.erase(poses.begin(), poses.begin() + start);
    for (Pose<Head, World>& pose : poses) pose.position = pose.position - from_origin;
    return poses;
}

}  // namespace

Workload make_workload(const Settings& settings) {
    Dice dice(settings.number("seed", 12345));
    const std::string name = settings.text("workload", "field");
    if (name != "field" && name != "city" && name != "gallery")
        fail(ErrorCode::bad_usage, "there is no workload '{}'", name);
    Workload workload = name == "field"  ? field(dice, settings.number("objects", 1000))
                        : name == "city" ? city(dice, settings.number("objects", 50'000))
                                         : gallery(dice, settings.number("objects", 300));
    const auto data = platform::environment_variable("VERGENCE_TEST_DATA");
    const auto recording = data && name != "field"
                               ? recorded_head(*data + "/motion/aframe/tracked-recording.json")
                               : std::vector<Pose<Head, World>>{};
    for (int frame = 0; frame < settings.all_frames(); ++frame) {
        const Pose<Head, World> turning{{0, 0, name == "field" ? 0 : 1.6F},
                                        rotation_z(radians(0.2 * frame / frames_per_second))};
        workload.head.push_back(recording.empty() ? turning : recording[frame % recording.size()]);
    }
    return workload;
}

Pose<Model, Parent> moved(const Object& object, int frame) {
    const auto time = static_cast<float>(frame / frames_per_second);
    return {Point<Parent>(object.position + Vec3{0, 0, 0.5F * std::sin(time + object.phase)}),
            rotation_z(radians(object.yaw + time))};
}

int cell_of(const Vec3& position) {
    const auto index = [](float x) {
        return std::clamp(static_cast<int>(std::floor(x / 25)) + 4, 0, 7);
    };
    return index(position.y) * 8 + index(position.x);
}

}  // namespace bench
