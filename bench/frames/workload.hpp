// The seeded scenes that every engine draws, in house axes. Colours and texels are linear.
#pragma once

#include <vector>

#include <vergence/image/image.hpp>
#include <vergence/math/products.hpp>

#include "frames/settings.hpp"

namespace bench {

using namespace vergence;

inline constexpr float eye_distance = 0.064F;
inline constexpr float near_distance = 0.1F;
inline constexpr float far_distance = 300;
inline constexpr Angle field_of_view = 100_deg;
inline constexpr double frames_per_second = 90;
/// A surface is its colour times (0.2 + 0.8 max(normal . to_sun, 0)).
inline constexpr Vec3 to_sun{0.36F, -0.48F, 0.8F};

struct Shape {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<std::uint32_t> indices;
};

struct Paint {
    Vec3 color{1, 1, 1};
    Image texture{};  ///< May be empty.
};

struct Object {
    Vec3 position;
    float yaw = 0;  ///< Radians.
    float scale = 1;
    int shape = 0;
    int paint = 0;
    float phase = 0;
};

struct Workload {
    std::vector<Shape> shapes;
    std::vector<Paint> paints;
    std::vector<Object> objects;
    std::vector<Pose<Head, World>> head;  ///< For each frame.
};

/// By `workload` (field, city or gallery), `objects` and `seed`.
Workload make_workload(const Settings& settings);

/// Where an object is in a frame of a moving scene.
Pose<Model, Parent> moved(const Object& object, int frame);

/// Which of 8 x 8 cells, 25 m wide, a position is in or nearest to.
int cell_of(const Vec3& position);
inline constexpr int cell_count = 64;

}  // namespace bench
