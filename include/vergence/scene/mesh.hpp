// Geometry.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <vergence/math/shapes.hpp>

namespace vergence {

enum class Topology : std::uint8_t { triangles, lines, points };

/// How many vertices make one triangle, line or point.
constexpr std::uint32_t corners_of(Topology topology) {
    return topology == Topology::triangles ? 3 : topology == Topology::lines ? 2 : 1;
}

/// Offsets to blend in. Each array is empty or has an entry for every vertex.
struct MorphTarget {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};
    std::vector<Vec3> tangents{};
};

/// A cheaper set of triangles over the same vertices.
struct DetailLevel {
    std::vector<std::uint32_t> indices{};
    float error = 0;  ///< How far its surface strays from the full one, in model units.
};

/// In model space, with front faces counter-clockwise. Apart from `positions`, each vertex array is
/// empty or has an entry for every vertex.
struct Mesh {
    Topology topology = Topology::triangles;
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};   ///< Without them triangles are shaded flat, and the rest unlit.
    std::vector<Vec4> tangents{};  ///< `w` is the sign of the bitangent, as in glTF.
    std::vector<Vec2> uv0{};       ///< (0, 0) is a texture's top left corner.
    std::vector<Vec2> uv1{};
    std::vector<Vec4> colors{};  ///< Linear.
    std::vector<std::array<std::uint16_t, 4>> joints{};
    std::vector<Vec4> weights{};
    std::vector<std::uint32_t> indices{};  ///< Empty to draw the vertices in order.
    std::vector<MorphTarget> morph_targets{};
    std::vector<DetailLevel> detail_levels{};  ///< From fine to coarse.
};

/// A mesh that has been checked and measured. It never changes, so scenes and threads share it.
class PreparedMesh {
public:
    const Mesh& mesh() const { return mesh_; }
    const Box<Model>& box() const { return box_; }
    const Sphere<Model>& sphere() const { return sphere_; }
    /// How many joints a skin must have to drive this mesh.
    std::uint32_t joint_count() const { return joint_count_; }

    enum class Use : std::uint8_t {
        lasting,   ///< Worth ordering for the GPU and giving detail levels, if it has none.
        changing,  ///< Soon replaced, so taken as it is.
    };

    /// Throws `bad_argument` for arrays of unequal length, an index out of range or a number that
    /// is not finite. May be called from any thread. Vertices keep their order.
    explicit PreparedMesh(Mesh mesh, Use use = Use::lasting);

private:
    Mesh mesh_;
    Box<Model> box_;
    Sphere<Model> sphere_;
    std::uint32_t joint_count_ = 0;
};

}  // namespace vergence
