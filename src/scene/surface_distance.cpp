#include "scene/surface_distance.hpp"

#include <algorithm>
#include <array>
#include <queue>
#include <vector>

namespace vergence {
namespace {

using Corners = std::array<Vec3, 3>;

float squared_distance_to_edge(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 edge = to - from;
    const float along = dot(point - from, edge), size = dot(edge, edge);
    const Vec3 gap = point - (along <= 0      ? from
                              : along >= size ? to
                                              : from + edge * (along / size));
    return dot(gap, gap);
}

float squared_distance_to_triangle(const Vec3& point, const Corners& corners) {
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    float nearest = infinity<>;
    bool is_above = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 &from = corners[i], &to = corners[(i + 1) % 3];
        if (dot(cross(to - from, point - from), normal) > 0) continue;
        is_above = false;
        nearest = scalar::min(nearest, squared_distance_to_edge(point, from, to));
    }
    if (!is_above) return nearest;
    const float height = dot(point - corners[0], normalize(normal));
    return height * height;
}

/// How much of each corner makes up the point of the triangle that is near `point`.
Vec3 corner_shares(const Vec3& point, const Corners& corners, const Vec3& normal) {
    const auto share = [&](const Vec3& from, const Vec3& to) {
        return scalar::max(0.0F, dot(cross(to - from, point - from), normal));
    };
    const Vec3 shares{share(corners[1], corners[2]), share(corners[2], corners[0]),
                      share(corners[0], corners[1])};
    const float sum = shares.x + shares.y + shares.z;
    return sum > 0 ? shares / sum : Vec3{1, 0, 0};
}

/// A triangle, or a lone point if it has no vertices.
struct Facet {
    Corners corners;
    const std::uint32_t* vertices = nullptr;
};

/// How far over the triangle its texture moves if every coordinate changes by `slide`, squared.
float squared_slide(const Corners& corners, const std::array<Vec2, 3>& uvs, const Vec2& slide) {
    const Vec2 a = uvs[1] - uvs[0], b = uvs[2] - uvs[0];
    const Vec3 along_a = corners[1] - corners[0], along_b = corners[2] - corners[0];
    // A palette maps a whole triangle to one point, so that any slide is too far.
    constexpr float least_area = 1e-8F;
    if (std::abs(cross(a, b)) < least_area)
        return dot(slide, slide) / least_area * length(cross(along_a, along_b));
    const Vec3 moved = (along_a * cross(slide, b) + along_b * cross(a, slide)) / cross(a, b);
    return dot(moved, moved);
}

/// A moved outline shows along its whole length, but the worst vertex's shading only in one spot.
constexpr float shading_weight = 0.25F;

/// How badly the facet shows the vertex's normal and texture, as a squared length: a texture by how
/// far it slides, and a normal by a share of the facet's size that grows with the angle.
float squared_shading_error(const Mesh& mesh, std::uint32_t vertex, const Facet& facet) {
    const auto& [corners, at] = facet;
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const float squared_size = length(normal);
    const Vec3 shares = corner_shares(mesh.positions[vertex], corners, normal);
    const auto shown = [&, indices = at](const auto& values) {
        return values[indices[0]] * shares.x + values[indices[1]] * shares.y +
               values[indices[2]] * shares.z;
    };
    float worst = 0;
    if (!mesh.normals.empty()) {
        const Vec3 turn = normalize(shown(mesh.normals)) - normalize(mesh.normals[vertex]);
        worst = dot(turn, turn) / 16 * squared_size;
    }
    for (const std::vector<Vec2>* uvs : {&mesh.uv0, &mesh.uv1}) {
        if (uvs->empty()) continue;
        const std::array at_corners{(*uvs)[at[0]], (*uvs)[at[1]], (*uvs)[at[2]]};
        worst =
            scalar::max(worst, squared_slide(corners, at_corners, shown(*uvs) - (*uvs)[vertex]));
    }
    return scalar::min(worst * (shading_weight * shading_weight), squared_size);
}

/// A balanced tree of boxes, in which the children of box `i` are `2i` and `2i + 1`.
class FacetTree {
public:
    FacetTree(const Mesh& mesh, std::vector<Facet> facets)
        : mesh_(mesh), facets_(std::move(facets)) {
        build(1, 0, facets_.size());
    }

    /// The squared error of the facet that stands in best for the vertex, or of any within
    /// `enough`.
    float squared_error(std::uint32_t vertex, float enough) {
        // Successive points are neighbours, so the last answer is a good first guess.
        Search search{vertex, mesh_.positions[vertex], enough};
        try_facet(search, last_);
        descend(search, 1, 0, facets_.size());
        return search.nearest;
    }

private:
    struct Bounds {
        Vec3 low, high;
    };
    struct Search {
        std::uint32_t vertex;
        Vec3 point;
        float enough, nearest = infinity<>;
        int leaves_left = most_leaves;
    };
    static constexpr std::size_t leaf_size = 4;
    /// In a heap of overlapping triangles the search stops early, which can only overestimate.
    static constexpr int most_leaves = 128;

    Bounds build(std::size_t box, std::size_t begin, std::size_t end) {
        Bounds bounds{facets_[begin].corners[0], facets_[begin].corners[0]};
        const auto include = [&](const Vec3& point) {
            bounds = {min(bounds.low, point), max(bounds.high, point)};
        };
        if (end - begin <= leaf_size) {
            for (std::size_t i = begin; i < end; ++i)
                std::ranges::for_each(facets_[i].corners, include);
        } else {
            const std::size_t middle = (begin + end) / 2, stride = (end - begin) / 16 + 1;
            for (std::size_t i = begin; i < end; i += stride) include(facets_[i].corners[0]);
            const Vec3 size = bounds.high - bounds.low;
            const auto axis = size.x > scalar::max(size.y, size.z) ? &Vec3::x
                              : size.y > size.z                    ? &Vec3::y
                                                                   : &Vec3::z;
            Facet* all = facets_.data();
            std::nth_element(all + begin, all + middle, all + end,
                             [&](const auto& a, const auto& b) {
                                 return a.corners[0].*axis < b.corners[0].*axis;
                             });
            for (const Bounds& half :
                 {build(2 * box, begin, middle), build(2 * box + 1, middle, end)}) {
                include(half.low);
                include(half.high);
            }
        }
        if (box >= boxes_.size()) boxes_.resize(2 * box);
        return boxes_[box] = bounds;
    }

    float squared_distance_to_box(const Vec3& point, std::size_t box) const {
        const Vec3 gap = point - min(max(point, boxes_[box].low), boxes_[box].high);
        return dot(gap, gap);
    }

    void try_facet(Search& search, std::size_t index) {
        const Facet& facet = facets_[index];
        float error = squared_distance_to_triangle(search.point, facet.corners);
        if (error < search.nearest && facet.vertices != nullptr) {
            error = scalar::max(error, squared_shading_error(mesh_, search.vertex, facet));
        }
        if (!(error < search.nearest)) return;
        search.nearest = error;
        last_ = index;
    }

    void descend(Search& search, std::size_t box, std::size_t begin, std::size_t end) {
        if (search.nearest <= search.enough || search.leaves_left == 0) return;
        if (end - begin <= leaf_size) {
            --search.leaves_left;
            for (std::size_t i = begin; i < end && search.nearest > search.enough; ++i) {
                try_facet(search, i);
            }
            return;
        }
        const std::size_t ends[] = {begin, (begin + end) / 2, end};
        const float gaps[] = {squared_distance_to_box(search.point, 2 * box),
                              squared_distance_to_box(search.point, 2 * box + 1)};
        const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const std::size_t half : {nearer, 1 - nearer}) {
            if (gaps[half] < search.nearest) {
                descend(search, 2 * box + half, ends[half], ends[half + 1]);
            }
        }
    }

    const Mesh& mesh_;
    std::vector<Facet> facets_;
    std::vector<Bounds> boxes_;
    std::size_t last_ = 0;
};

/// The worst few of thousands of vertices are specks in a picture, so they may lie further off.
constexpr std::size_t vertices_per_outlier = 200;
constexpr float outlier_reach = 2;

float distance_from_facets(const Mesh& mesh, std::span<const std::uint32_t> fine,
                           std::span<const std::uint32_t> coarse, std::vector<Facet> facets) {
    FacetTree tree(mesh, std::move(facets));
    std::vector<bool> is_settled(mesh.positions.size());
    for (const std::uint32_t index : coarse) is_settled[index] = true;
    std::vector<std::uint32_t> dropped;
    for (const std::uint32_t index : fine) {
        if (!is_settled[index]) dropped.push_back(index);
        is_settled[index] = true;
    }
    // Squared errors, of which the least is on top.
    std::priority_queue worst(std::greater<>{},
                              std::vector<float>(1 + dropped.size() / vertices_per_outlier));
    float error = 0;
    for (const std::uint32_t index : dropped) {
        const float own = tree.squared_error(index, error);
        if (own <= error) continue;
        worst.pop();
        worst.push(own);
        error = std::max({error, worst.top(), own / (outlier_reach * outlier_reach)});
    }
    return std::sqrt(error);
}

}  // namespace

float distance_from_surface(const Mesh& mesh, std::span<const std::uint32_t> fine,
                            std::span<const std::uint32_t> coarse) {
    std::vector<Facet> triangles(coarse.size() / 3);
    for (const std::uint32_t* at = coarse.data(); Facet & triangle : triangles) {
        triangle = {{mesh.positions[at[0]], mesh.positions[at[1]], mesh.positions[at[2]]}, at};
        at += 3;
    }
    return distance_from_facets(mesh, fine, coarse, std::move(triangles));
}

float distance_from_vertices(const Mesh& mesh, std::span<const std::uint32_t> fine,
                             std::span<const std::uint32_t> coarse) {
    std::vector<Facet> points;
    std::vector<bool> is_listed(mesh.positions.size());
    for (const std::uint32_t index : coarse) {
        const Vec3& point = mesh.positions[index];
        if (!is_listed[index]) points.push_back({{point, point, point}});
        is_listed[index] = true;
    }
    return distance_from_facets(mesh, fine, coarse, std::move(points));
}

}  // namespace vergence
