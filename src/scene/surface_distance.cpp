#include "scene/surface_distance.hpp"

#include <algorithm>
#include <array>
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

/// A balanced tree of boxes, in which the children of box `i` are `2i` and `2i + 1`.
class TriangleTree {
public:
    explicit TriangleTree(std::vector<Corners> triangles) : triangles_(std::move(triangles)) {
        build(1, 0, triangles_.size());
    }

    /// The squared distance to the nearest triangle, or to any that is within `enough`.
    float squared_distance(const Vec3& point, float enough) {
        // Successive points are neighbours, so the last answer is a good first guess.
        Search search{point, enough, squared_distance_to_triangle(point, triangles_[last_])};
        descend(search, 1, 0, triangles_.size());
        return search.nearest;
    }

private:
    struct Bounds {
        Vec3 low, high;
    };
    struct Search {
        Vec3 point;
        float enough, nearest;
        int leaves_left = most_leaves;
    };
    static constexpr std::size_t leaf_size = 4;
    /// In a heap of overlapping triangles the search stops early, which can only overestimate.
    static constexpr int most_leaves = 128;

    Bounds build(std::size_t box, std::size_t begin, std::size_t end) {
        Bounds bounds{triangles_[begin][0], triangles_[begin][0]};
        const auto include = [&](const Vec3& point) {
            bounds = {min(bounds.low, point), max(bounds.high, point)};
        };
        if (end - begin <= leaf_size) {
            for (std::size_t i = begin; i < end; ++i) std::ranges::for_each(triangles_[i], include);
        } else {
            const std::size_t middle = (begin + end) / 2, stride = (end - begin) / 16 + 1;
            for (std::size_t i = begin; i < end; i += stride) include(triangles_[i][0]);
            const Vec3 size = bounds.high - bounds.low;
            const auto axis = size.x > scalar::max(size.y, size.z) ? &Vec3::x
                              : size.y > size.z                    ? &Vec3::y
                                                                   : &Vec3::z;
            Corners* all = triangles_.data();
            std::nth_element(all + begin, all + middle, all + end,
                             [&](const auto& a, const auto& b) { return a[0].*axis < b[0].*axis; });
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

    void descend(Search& search, std::size_t box, std::size_t begin, std::size_t end) {
        if (search.nearest <= search.enough || search.leaves_left == 0) return;
        if (end - begin <= leaf_size) {
            --search.leaves_left;
            for (std::size_t i = begin; i < end && search.nearest > search.enough; ++i) {
                const float gap = squared_distance_to_triangle(search.point, triangles_[i]);
                if (gap < search.nearest) last_ = i;
                search.nearest = scalar::min(search.nearest, gap);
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

    std::vector<Corners> triangles_;
    std::vector<Bounds> boxes_;
    std::size_t last_ = 0;
};

float furthest_from_tree(std::span<const Vec3> positions, std::span<const std::uint32_t> fine,
                         std::span<const std::uint32_t> coarse, TriangleTree tree) {
    std::vector<bool> is_settled(positions.size());
    for (const std::uint32_t index : coarse) is_settled[index] = true;
    float furthest = 0;
    for (const std::uint32_t index : fine) {
        if (is_settled[index]) continue;
        is_settled[index] = true;
        furthest = scalar::max(furthest, tree.squared_distance(positions[index], furthest));
    }
    return std::sqrt(furthest);
}

}  // namespace

float furthest_from_surface(std::span<const Vec3> positions, std::span<const std::uint32_t> fine,
                            std::span<const std::uint32_t> coarse) {
    std::vector<Corners> triangles(coarse.size() / 3);
    for (std::size_t i = 0; i < coarse.size(); ++i) triangles[i / 3][i % 3] = positions[coarse[i]];
    return furthest_from_tree(positions, fine, coarse, TriangleTree(std::move(triangles)));
}

float furthest_from_vertices(std::span<const Vec3> positions, std::span<const std::uint32_t> fine,
                             std::span<const std::uint32_t> coarse) {
    std::vector<Corners> points;
    std::vector<bool> is_listed(positions.size());
    for (const std::uint32_t index : coarse) {
        const Vec3& point = positions[index];
        if (!is_listed[index]) points.push_back({point, point, point});
        is_listed[index] = true;
    }
    return furthest_from_tree(positions, fine, coarse, TriangleTree(std::move(points)));
}

}  // namespace vergence
