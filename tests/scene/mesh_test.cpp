#include <algorithm>
#include <set>

#include <vergence/math/intersect.hpp>
#include <vergence/scene/shapes.hpp>

#include "scene/surface_distance.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

using IndexList = std::vector<std::uint32_t>;

/// A square of `side` by `side` cells, from 0 to 1, with the heights that `height` gives.
template <class Height>
Mesh make_terrain(std::uint32_t side, Height height) {
    Mesh mesh;
    for (std::uint32_t y = 0; y <= side; ++y) {
        for (std::uint32_t x = 0; x <= side; ++x) {
            const Vec2 at =
                Vec2{static_cast<float>(x), static_cast<float>(y)} / static_cast<float>(side);
            mesh.positions.push_back(extend(at, height(at)));
            if (x == side || y == side) continue;
            const std::uint32_t here = y * (side + 1) + x, above = here + side + 1;
            mesh.indices.insert(mesh.indices.end(),
                                {here, here + 1, above, above, here + 1, above + 1});
        }
    }
    return mesh;
}

float hills(const Vec2& at) {
    return 0.1F * std::sin(9 * at.x) * std::cos(7 * at.y);
}

std::set<std::pair<std::uint32_t, std::uint32_t>> open_edges(const IndexList& indices) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t from = indices[i], to = indices[i % 3 == 2 ? i - 2 : i + 1];
        if (edges.erase({to, from}) == 0) edges.insert({from, to});
    }
    return edges;
}

TEST(PreparedMesh, BadArraysAreRefused) {
    const auto refuses = [](const Mesh& mesh, std::string_view words) {
        return fails_with(ErrorCode::bad_argument, words, [&] { return PreparedMesh(mesh); });
    };
    const std::vector<Vec3> three(3);
    EXPECT_TRUE(refuses({.positions = three, .normals = {{}}}, "3 positions but 1 normals"));
    EXPECT_TRUE(refuses({.positions = three, .indices = {0, 1, 3}}, "an index of 3"));
    EXPECT_TRUE(refuses({.positions = three, .indices = {0, 1}}, "multiple of 3"));
    EXPECT_TRUE(refuses({.positions = {{}, {}, {0, infinity<>, 0}}}, "entry 2"));
    EXPECT_TRUE(refuses({.positions = three, .weights = {{}, {}, {}}}, "both joints and weights"));
    EXPECT_TRUE(refuses({.positions = three, .detail_levels = {{{0, 1, 7}}}}, "an index of 7"));
}

TEST(PreparedMesh, TheSphereIsTighterThanTheBoxs) {
    EXPECT_NEAR(PreparedMesh(make_sphere(2)).sphere().radius, 2, 1e-5F);
    // Every point is within 1 of the origin, but not of the box's centre.
    const PreparedMesh prepared({.positions = {{0.6F, 0.8F, 0}, {-0.6F, -0.8F, 0}, {0, 0, 0.6F}}});
    EXPECT_NEAR(prepared.sphere().radius, 1, 1e-5F);
    EXPECT_EQ(prepared.box().max.xyz(), (Vec3{0.6F, 0.8F, 0.6F}));
    EXPECT_TRUE(prepared.mesh().indices.empty());
}

TEST(PreparedMesh, VerticesAndTrianglesStayTheSame) {
    const auto triangles_of = [](const IndexList& indices) {
        std::multiset<IndexList> triangles;
        for (auto at = indices.begin(); at != indices.end(); at += 3) triangles.emplace(at, at + 3);
        return triangles;
    };
    const Mesh mesh = make_terrain(12, hills);
    const PreparedMesh lasting(mesh), changing(mesh, PreparedMesh::Use::changing);
    EXPECT_EQ(lasting.mesh().positions, mesh.positions);
    EXPECT_EQ(triangles_of(lasting.mesh().indices), triangles_of(mesh.indices));
    EXPECT_EQ(changing.mesh().indices, mesh.indices);
    EXPECT_TRUE(changing.mesh().detail_levels.empty());
}

TEST(PreparedMesh, AHugeFanIsLeftAsItIsSinceOrderingItWouldNeverEnd) {
    Mesh fan{.positions = {{0, 0, 1}, {1, 0, 0}}};
    for (std::uint32_t i = 2; i < 200'000; ++i) {
        fan.positions.push_back({std::cos(i / 32'000.0F), std::sin(i / 32'000.0F), 0});
        fan.indices.insert(fan.indices.end(), {0, i - 1, i});
    }
    EXPECT_EQ(PreparedMesh(fan).mesh().indices, fan.indices);
}

TEST(DetailLevels, AnOpenBorderNeverMoves) {
    const PreparedMesh prepared(make_terrain(24, hills));
    ASSERT_GE(prepared.mesh().detail_levels.size(), 3U);
    for (const DetailLevel& level : prepared.mesh().detail_levels) {
        EXPECT_EQ(open_edges(level.indices), open_edges(prepared.mesh().indices));
    }
}

TEST(DetailLevels, TheErrorOfASphereIsHowFarItsFacesSink) {
    for (const int segments : {8, 16, 24}) {
        const PreparedMesh prepared(make_sphere(3, segments));
        const Mesh& mesh = prepared.mesh();
        ASSERT_GE(mesh.detail_levels.size(), 1U) << segments;
        std::size_t finer_size = mesh.indices.size();
        for (const DetailLevel& level : mesh.detail_levels) {
            // How far each vertex stands above the face that is between it and the centre.
            float furthest = 0;
            for (const Vec3& vertex : mesh.positions) {
                float outside = 0;
                for (std::size_t i = 0; i < level.indices.size(); i += 3) {
                    const auto corner = [&](std::size_t k) {
                        return mesh.positions[level.indices[i + k]];
                    };
                    const Triangle<Model> face{Point<Model>(corner(0)), Point<Model>(corner(1)),
                                               Point<Model>(corner(2))};
                    if (!intersect(Ray<Model>{{}, Direction<Model>(vertex)}, face)) continue;
                    outside = dot(vertex - corner(0),
                                  normalize(cross(corner(1) - corner(0), corner(2) - corner(0))));
                }
                furthest = std::max(furthest, outside);
            }
            EXPECT_GE(level.error, furthest * 0.9F) << segments << ": " << level.indices.size();
            EXPECT_LE(level.error, furthest * 2.0F) << segments << ": " << level.indices.size();
            EXPECT_LE(level.indices.size(), finer_size * 4 / 5);
            finer_size = level.indices.size();
        }
    }
}

TEST(DetailLevels, OneDroppedVertexIn200MayLieTwiceAsFar) {
    // Two triangles stand in for 441 vertices, so two of the 437 that are dropped may stand out.
    const auto error_with = [](std::initializer_list<float> heights) {
        Mesh mesh = make_terrain(20, [](const Vec2&) { return 0.0F; });
        for (std::size_t vertex = 100; const float height : heights)
            mesh.positions[vertex += 50].z = height;
        return distance_from_surface(mesh, mesh.indices, IndexList{0, 20, 440, 0, 440, 420});
    };
    EXPECT_NEAR(error_with({0.4F}), 0.2F, 1e-5F);
    EXPECT_NEAR(error_with({0.3F, 0.4F}), 0.2F, 1e-5F);
    EXPECT_NEAR(error_with({0.3F, 0.4F, 0.1F}), 0.2F, 1e-5F);
    EXPECT_NEAR(error_with({0.35F, 0.4F, 0.3F}), 0.3F, 1e-5F);
    EXPECT_NEAR(error_with({0.25F, 0.4F, 0.3F, 0.35F}), 0.3F, 1e-5F);
}

TEST(DetailLevels, AFlatSurfaceLosesVerticesForFreeOnlyIfTheyCarryNothing) {
    Mesh mesh = make_terrain(16, [](const Vec2&) { return 0.0F; });
    EXPECT_LT(PreparedMesh(mesh).mesh().detail_levels.at(0).error, 1e-6F);
    for (const Vec3& position : mesh.positions)
        mesh.colors.push_back({hills({position.x, position.y})});
    EXPECT_GE(PreparedMesh(mesh).mesh().detail_levels.at(0).error, 0.5F / 16);
}

TEST(DetailLevels, BentNormalsAndSlidingTexturesCountAsError) {
    const auto coarsest_error = [](const Mesh& mesh) {
        return PreparedMesh(mesh).mesh().detail_levels.back().error;
    };
    Mesh mesh = make_terrain(16, [](const Vec2&) { return 0.0F; });
    for (const Vec3& position : mesh.positions)
        mesh.uv0.push_back({position.x * 3, position.y * 3});
    mesh.normals.assign(mesh.positions.size(), {0, 0, 1});
    EXPECT_LT(coarsest_error(mesh), 1e-5F);

    constexpr std::size_t middle = 8 * 17 + 8;
    Mesh slid = mesh;
    slid.uv0[middle].x += 3 * 0.02F;
    EXPECT_GE(coarsest_error(slid), 0.01F / 4);
    EXPECT_LE(coarsest_error(slid), 0.021F / 4);
    mesh.normals[middle] = {0.6F, 0, 0.8F};
    EXPECT_GT(coarsest_error(mesh), 0.01F / 4);
}

TEST(DetailLevels, AStretchedTextureSlidesByMetresAlongEitherAxis) {
    constexpr Vec2 repeats{1, 25};
    Mesh mesh = make_terrain(16, [](const Vec2&) { return 0.0F; });
    for (const Vec3& position : mesh.positions)
        mesh.uv0.push_back({position.x * repeats.x, position.y * repeats.y});
    for (const Vec2 slide : {Vec2{0.02F * repeats.x, 0}, Vec2{0, 0.02F * repeats.y}}) {
        Mesh slid = mesh;
        slid.uv0[8 * 17 + 8] += slide;
        const float error = PreparedMesh(slid).mesh().detail_levels.back().error;
        EXPECT_GE(error, 0.01F / 4) << slide.x;
        EXPECT_LE(error, 0.021F / 4) << slide.x;
    }
}

TEST(DetailLevels, AFlatShadedMeshGetsThemToo) {
    const Mesh smooth = make_sphere(1, 16);
    Mesh faceted;
    for (const std::uint32_t index : smooth.indices) {
        faceted.normals.push_back(smooth.normals[smooth.indices[faceted.indices.size() / 3 * 3]]);
        faceted.positions.push_back(smooth.positions[index]);
        faceted.indices.push_back(static_cast<std::uint32_t>(faceted.indices.size()));
    }
    EXPECT_GE(PreparedMesh(faceted).mesh().detail_levels.size(), 3U);
}

TEST(Shapes, HaveTheirAreaAndVolumeAndFaceTheWayOfTheirNormals) {
    constexpr float turn = 2 * pi<>;
    const std::tuple<Mesh, float, float> cases[] = {
        {make_box({1, 2, 3}), 22, 6},
        {make_plane({2, 3}), 6, 0},
        {make_quad({2, 3}), 6, 0},
        {make_sphere(2, 64), 8 * turn, 16 * turn / 3},
        {make_cylinder(2, 3, 64), 10 * turn, 6 * turn},
        {make_cone(3, 4, 64), 12 * turn, 6 * turn},
        {make_torus(2, 0.5F, 64), turn * turn, turn * turn / 4},
        {make_ring(1, 3, 64), 4 * turn, 0}};
    for (const auto& [mesh, true_area, true_volume] : cases) {
        float area = 0, volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&, &shape = mesh](std::size_t k) {
                return shape.positions[shape.indices[i + k]];
            };
            const Vec3 outward = cross(corner(1) - corner(0), corner(2) - corner(0));
            ASSERT_GT(dot(normalize(outward), mesh.normals[mesh.indices[i]]), 0.98F) << true_area;
            area += length(outward) / 2;
            volume += dot(outward, corner(0)) / 6;
        }
        EXPECT_NEAR(area, true_area, true_area / 100);
        EXPECT_NEAR(volume, true_volume, true_volume / 100);
    }
    EXPECT_EQ(make_plane().normals[0], (Vec3{0, 0, 1}));
    EXPECT_EQ(make_quad().normals[0], (Vec3{0, -1, 0}));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "segments", [] { make_sphere(1, 2); }));
}

}  // namespace
}  // namespace vergence::test
