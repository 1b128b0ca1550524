#include "scene/detail_levels.hpp"

#include <algorithm>
#include <cmath>

#include <meshoptimizer.h>

#include <vergence/core/parallel.hpp>

#include "scene/surface_distance.hpp"

namespace vergence {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr std::size_t fewest_triangles_to_simplify = 8;

/// A level that keeps more than this share of the one before is not worth its memory.
constexpr double most_kept = 0.8;

/// Each level halves a large mesh. A small one has room for gentler steps, which waste less: nine
/// of them lead down to six triangles.
double share_kept(const Mesh& mesh) {
    return std::clamp(std::pow(3.0 * 6 / static_cast<double>(mesh.indices.size()), 1.0 / 9), 0.5,
                      0.7);
}

/// A level of a large mesh is measured against the one three before it, whose own error is added.
/// Measuring each against the full mesh would cost several times as much for a figure a little
/// lower.
std::size_t measuring_span(const Mesh& mesh) {
    return mesh.indices.size() < 6'000 ? mesh.indices.size() : 3;
}

/// Small meshes are done on the calling thread.
std::size_t level_grain(const Mesh& mesh) {
    return mesh.indices.size() < 30'000 ? mesh.indices.size() : 1;
}

/// The optimiser's work at a vertex grows with the square of the triangles that meet there, so it
/// would never finish a huge fan.
bool is_too_crowded(const Indices& indices, std::size_t vertex_count) {
    Indices meeting(vertex_count);
    std::size_t pairs = 0;
    for (const std::uint32_t index : indices) pairs += meeting[index]++;
    return pairs > 128 * indices.size();
}

/// Positions on a grid too fine to see, which closes seams that only rounding had left open.
std::vector<Vec3> snapped_positions(const Mesh& mesh, const Sphere<Model>& bounds) {
    const float step = bounds.radius / (1 << 17);
    std::vector<Vec3> snapped(mesh.positions.size());
    std::ranges::transform(mesh.positions, snapped.begin(), [&](const Vec3& position) {
        const Vec3 cell = (position - bounds.center.xyz()) / step;
        // Adding zero turns -0 into 0, since positions are matched by their bits.
        return Vec3{std::rint(cell.x), std::rint(cell.y), std::rint(cell.z)} + Vec3{};
    });
    return snapped;
}

/// Joins vertices that differ only in their normals, whose creases stop the simplifier.
Indices without_creases(const Indices& indices, const Mesh& mesh, const std::vector<Vec3>& grid) {
    std::vector<meshopt_Stream> streams;
    const auto distinguish_by = [&](const auto& values) {
        if (values.empty()) return;
        streams.push_back({values.data(), sizeof(values[0]), sizeof(values[0])});
    };
    distinguish_by(grid);
    distinguish_by(mesh.uv0);
    distinguish_by(mesh.uv1);
    distinguish_by(mesh.colors);
    distinguish_by(mesh.joints);
    distinguish_by(mesh.weights);
    Indices joined(indices.size());
    meshopt_generateShadowIndexBufferMulti(joined.data(), indices.data(), indices.size(),
                                           grid.size(), streams.data(), streams.size());
    return joined;
}

/// Simplifies over the vertices in use alone, so that the cost falls with every level. Empty if
/// too little can be saved.
Indices simplified(const Indices& indices, const std::vector<Vec3>& grid, double share) {
    Indices local = indices;
    Indices to_local(grid.size());
    const std::size_t used =
        meshopt_optimizeVertexFetchRemap(to_local.data(), local.data(), local.size(), grid.size());
    Indices to_mesh(used);
    std::vector<Vec3> positions(used);
    for (std::uint32_t& index : local) {
        to_mesh[to_local[index]] = index;
        positions[to_local[index]] = grid[index];
        index = to_local[index];
    }
    Indices fewer(local.size());
    meshopt_generateShadowIndexBuffer(fewer.data(), local.data(), local.size(), positions.data(),
                                      used, sizeof(Vec3), sizeof(Vec3));
    if (is_too_crowded(fewer, used)) return {};
    const auto wanted = static_cast<std::size_t>(static_cast<double>(local.size()) * share) / 3 * 3;
    fewer.resize(meshopt_simplify(fewer.data(), local.data(), local.size(), &positions[0].x, used,
                                  sizeof(Vec3), wanted, 1, meshopt_SimplifyLockBorder, nullptr));
    if (static_cast<double>(fewer.size()) > most_kept * static_cast<double>(local.size()))
        return {};
    for (std::uint32_t& index : fewer) index = to_mesh[index];
    fewer.shrink_to_fit();
    return fewer;
}

/// True if vertices carry what `distance_from_surface` does not look at.
bool has_detail_beyond_shape(const Mesh& mesh) {
    return !mesh.morph_targets.empty() || !mesh.joints.empty() ||
           std::ranges::adjacent_find(mesh.colors, std::not_equal_to()) != mesh.colors.end();
}

// The simplifier's own figure is a mean over an area, and can be several times too low.
void measure_errors(const Mesh& mesh, std::vector<DetailLevel>& levels, std::size_t shape_only) {
    const std::size_t span = measuring_span(mesh);
    parallel_for(levels.size(), level_grain(mesh), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Indices& coarse = levels[i].indices;
            const Indices& fine = i < span ? mesh.indices : levels[i - span].indices;
            levels[i].error = distance_from_surface(mesh, fine, coarse);
            if (i < shape_only) continue;
            // What a lost vertex carried is now shown by the nearest one that remains.
            const float moved = distance_from_vertices(mesh, fine, coarse);
            levels[i].error = std::max(levels[i].error, moved / 2);
        }
    });
    for (std::size_t i = 1; i < levels.size(); ++i) {
        if (i >= span) levels[i].error += levels[i - span].error;
        levels[i].error = std::max(levels[i].error, levels[i - 1].error);
    }
}

}  // namespace

std::vector<DetailLevel> make_detail_levels(const Mesh& mesh, const Sphere<Model>& bounds) {
    std::vector<DetailLevel> levels;
    const auto coarsest = [&]() -> const Indices& {
        return levels.empty() ? mesh.indices : levels.back().indices;
    };
    const auto can_simplify = [&] { return coarsest().size() >= 3 * fewest_triangles_to_simplify; };
    if (!can_simplify() || !(bounds.radius > 1e-12F)) return levels;

    const std::vector<Vec3> grid = snapped_positions(mesh, bounds);
    const auto add_level = [&](const Indices& from) {
        Indices fewer = simplified(from, grid, share_kept(mesh));
        if (fewer.empty()) return false;
        levels.push_back({std::move(fewer)});
        return true;
    };
    while (can_simplify() && add_level(coarsest())) continue;
    const std::size_t shape_only = has_detail_beyond_shape(mesh) ? 0 : levels.size();
    if (can_simplify() && mesh.morph_targets.empty() &&
        add_level(without_creases(coarsest(), mesh, grid))) {
        while (can_simplify() && add_level(coarsest())) continue;
    }
    measure_errors(mesh, levels, shape_only);
    return levels;
}

void order_for_vertex_cache(Mesh& mesh) {
    const std::size_t count = mesh.detail_levels.size();
    parallel_for(count + 1, level_grain(mesh), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            Indices& indices = i == 0 ? mesh.indices : mesh.detail_levels[i - 1].indices;
            if (is_too_crowded(indices, mesh.positions.size())) continue;
            meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(),
                                        mesh.positions.size());
        }
    });
}

}  // namespace vergence
