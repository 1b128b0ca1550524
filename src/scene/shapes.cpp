#include <vergence/scene/shapes.hpp>

#include <span>

#include "core/fail.hpp"

namespace vergence {
namespace {

void add_rectangle(Mesh& mesh, const Vec3& size, const Vec3& right, const Vec3& up) {
    const Vec3 normal = cross(right, up);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2 uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
        mesh.positions.push_back((normal / 2 + right * (uv.x - 0.5F) + up * (0.5F - uv.y)) * size);
        mesh.normals.push_back(normal);
        mesh.uv0.push_back(uv);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

/// In the half plane whose X is the distance from the axis and whose Y is the height.
struct ProfilePoint {
    Vec2 position;
    Vec2 normal;
};

void check_segments(int segments) {
    if (segments < 3) {
        fail(ErrorCode::bad_argument, "a round shape needs 3 or more segments, not {}", segments);
    }
}

/// The last step gives exactly what the first does, so that seams close.
Vec2 on_circle(int step, int steps) {
    const Angle angle = 360_deg * static_cast<float>(step % steps) / static_cast<float>(steps);
    return {cos(angle), sin(angle)};
}

/// Sweeps a profile about Z. The profile runs clockwise around the solid.
void add_revolved(Mesh& mesh, std::span<const ProfilePoint> profile, int segments) {
    check_segments(segments);
    const auto columns = static_cast<std::uint32_t>(segments) + 1;
    for (std::size_t row = 0; row < profile.size(); ++row) {
        const auto [position, normal] = profile[row];
        for (int step = 0; step <= segments; ++step) {
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            const Vec2 outward = on_circle(step, segments);
            mesh.positions.push_back(extend(outward * position.x, position.y));
            mesh.normals.push_back(extend(outward * normal.x, normal.y));
            mesh.uv0.push_back({static_cast<float>(step) / static_cast<float>(segments),
                                static_cast<float>(row) / static_cast<float>(profile.size() - 1)});
            if (row == 0 || step == segments) continue;
            const std::uint32_t above = here - columns;
            if (position.x > 0) mesh.indices.insert(mesh.indices.end(), {above, here, here + 1});
            if (profile[row - 1].position.x > 0) {
                mesh.indices.insert(mesh.indices.end(), {above, here + 1, above + 1});
            }
        }
    }
}

/// A surface of revolution with straight sides.
void add_band(Mesh& mesh, const Vec2& from, const Vec2& to, int segments) {
    const Vec2 normal = normalize(Vec2{from.y - to.y, to.x - from.x});
    add_revolved(mesh, std::array<ProfilePoint, 2>{{{from, normal}, {to, normal}}}, segments);
}

}  // namespace

Mesh make_box(const Vec3& size) {
    constexpr Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    Mesh mesh;
    for (const Vec3& right : {x, y, -x, -y}) add_rectangle(mesh, size, right, z);
    for (const Vec3& up : {y, -y}) add_rectangle(mesh, size, x, up);
    return mesh;
}

Mesh make_plane(const Vec2& size) {
    Mesh mesh;
    add_rectangle(mesh, {size.x, size.y, 0}, {1, 0, 0}, {0, 1, 0});
    return mesh;
}

Mesh make_quad(const Vec2& size) {
    Mesh mesh;
    add_rectangle(mesh, {size.x, 0, size.y}, {1, 0, 0}, {0, 0, 1});
    return mesh;
}

Mesh make_sphere(float radius, int segments) {
    const int rings = (segments + 1) / 2;
    std::vector<ProfilePoint> profile{{{0, radius}, {0, 1}}};
    for (int ring = 1; ring < rings; ++ring) {
        const auto [height, reach] = on_circle(ring, 2 * rings);
        profile.push_back({Vec2{reach, height} * radius, {reach, height}});
    }
    profile.push_back({{0, -radius}, {0, -1}});
    Mesh mesh;
    add_revolved(mesh, profile, segments);
    return mesh;
}

Mesh make_cylinder(float radius, float height, int segments) {
    const float top = height / 2;
    Mesh mesh;
    add_band(mesh, {0, top}, {radius, top}, segments);
    add_band(mesh, {radius, top}, {radius, -top}, segments);
    add_band(mesh, {radius, -top}, {0, -top}, segments);
    return mesh;
}

Mesh make_cone(float radius, float height, int segments) {
    const float top = height / 2;
    Mesh mesh;
    add_band(mesh, {0, top}, {radius, -top}, segments);
    add_band(mesh, {radius, -top}, {0, -top}, segments);
    return mesh;
}

Mesh make_torus(float radius, float tube_radius, int segments) {
    const int sides = scalar::max(3, segments / 2);
    std::vector<ProfilePoint> profile;
    for (int side = 0; side <= sides; ++side) {
        const auto [height, reach] = on_circle(side, sides);
        profile.push_back({{radius + reach * tube_radius, height * tube_radius}, {reach, height}});
    }
    Mesh mesh;
    add_revolved(mesh, profile, segments);
    return mesh;
}

Mesh make_ring(float inner_radius, float outer_radius, int segments) {
    Mesh mesh;
    add_band(mesh, {inner_radius, 0}, {outer_radius, 0}, segments);
    return mesh;
}

}  // namespace vergence
