#include <vergence/scene/mesh.hpp>

#include <algorithm>
#include <span>

#include "core/fail.hpp"
#include "scene/detail_levels.hpp"

namespace vergence {
namespace {

template <class Value>
void check_vertex_array(const std::vector<Value>& values, const Mesh& mesh, const char* name) {
    if (!values.empty() && values.size() != mesh.positions.size()) {
        fail(ErrorCode::bad_argument, "a mesh has {} positions but {} {}", mesh.positions.size(),
             values.size(), name);
    }
    if constexpr (requires { values[0].x; }) {
        const auto bad = std::ranges::find_if(values, [](const Value& v) { return !is_finite(v); });
        if (bad != values.end()) {
            fail(ErrorCode::bad_argument, "entry {} of a mesh's {} is not finite",
                 bad - values.begin(), name);
        }
    }
}

void check_indices(const std::vector<std::uint32_t>& indices, const Mesh& mesh) {
    const std::size_t count = indices.empty() ? mesh.positions.size() : indices.size();
    if (count % corners_of(mesh.topology) != 0) {
        fail(ErrorCode::bad_argument, "a mesh draws {} vertices, which is not a multiple of {}",
             count, corners_of(mesh.topology));
    }
    if (!indices.empty() && std::ranges::max(indices) >= mesh.positions.size()) {
        fail(ErrorCode::bad_argument, "a mesh has {} vertices but an index of {}",
             mesh.positions.size(), std::ranges::max(indices));
    }
}

void check_mesh(const Mesh& mesh) {
    check_vertex_array(mesh.positions, mesh, "positions");
    check_vertex_array(mesh.normals, mesh, "normals");
    check_vertex_array(mesh.tangents, mesh, "tangents");
    check_vertex_array(mesh.uv0, mesh, "uv0");
    check_vertex_array(mesh.uv1, mesh, "uv1");
    check_vertex_array(mesh.colors, mesh, "colors");
    check_vertex_array(mesh.joints, mesh, "joints");
    check_vertex_array(mesh.weights, mesh, "weights");
    if (mesh.joints.size() != mesh.weights.size()) {
        fail(ErrorCode::bad_argument, "a mesh must have both joints and weights, or neither");
    }
    for (const MorphTarget& target : mesh.morph_targets) {
        check_vertex_array(target.positions, mesh, "morph positions");
        check_vertex_array(target.normals, mesh, "morph normals");
        check_vertex_array(target.tangents, mesh, "morph tangents");
    }
    check_indices(mesh.indices, mesh);
    float finer_error = 0;
    for (const DetailLevel& level : mesh.detail_levels) {
        if (level.indices.empty() || !scalar::is_finite(level.error) || level.error < finer_error) {
            fail(ErrorCode::bad_argument,
                 "each detail level needs indices, and a finite error no less than the one before");
        }
        check_indices(level.indices, mesh);
        finer_error = level.error;
    }
}

const Vec3& furthest_from(const Vec3& center, std::span<const Vec3> points) {
    return *std::ranges::max_element(
        points, {}, [&](const Vec3& point) { return dot(point - center, point - center); });
}

/// The better of two guesses: the box's centre, exact for symmetric shapes, and Ritter's sphere.
Sphere<Model> enclosing_sphere(std::span<const Vec3> points, const Box<Model>& box) {
    if (points.empty()) return {};
    const auto around = [&](const Vec3& center) {
        return Sphere<Model>{Point<Model>(center), length(furthest_from(center, points) - center)};
    };
    const Vec3 one_end = furthest_from(box.center().xyz(), points);
    Vec3 center = lerp(one_end, furthest_from(one_end, points), 0.5F);
    float radius = length(one_end - center);
    for (const Vec3& point : points) {
        if (const float reach = length(point - center); reach > radius) {
            radius = (radius + reach) / 2;
            center = lerp(point, center, radius / reach);
        }
    }
    return std::ranges::min(around(box.center().xyz()), around(center), {}, &Sphere<Model>::radius);
}

}  // namespace

PreparedMesh::PreparedMesh(Mesh mesh, Use use) : mesh_(std::move(mesh)) {
    check_mesh(mesh_);
    for (const Vec3& position : mesh_.positions) box_.include(Point<Model>(position));
    sphere_ = enclosing_sphere(mesh_.positions, box_);
    if (!scalar::is_finite(sphere_.radius)) {
        fail(ErrorCode::bad_argument, "a mesh is too large to measure in single precision");
    }
    for (const auto& joints : mesh_.joints) {
        joint_count_ = std::max(joint_count_, std::ranges::max(joints) + 1U);
    }
    if (use == Use::lasting && mesh_.topology == Topology::triangles && !mesh_.indices.empty()) {
        if (mesh_.detail_levels.empty()) mesh_.detail_levels = make_detail_levels(mesh_, sphere_);
        order_for_vertex_cache(mesh_);
    }
}

}  // namespace vergence
