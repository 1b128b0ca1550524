// What the importer's tests share.
#pragma once

#include <vergence/gltf/gltf.hpp>

#include "support/errors.hpp"
#include "support/gltf_builder.hpp"

namespace vergence::test {

using Indices = std::vector<std::uint32_t>;

inline constexpr std::string_view plain_primitive = "{'attributes':{'POSITION':0}}";

/// Keeps triangles in the file's order.
inline Prefab load(const GltfBuilder& file) {
    return decode_gltf(file.glb(), "test.glb", {.mesh_use = PreparedMesh::Use::changing});
}

inline Mesh first_mesh(const GltfBuilder& file) {
    return load(file).meshes.at(0)->mesh();
}

/// Its accessor 0 is a triangle.
inline GltfBuilder with_triangle() {
    GltfBuilder file;
    file.triangle();
    return file;
}

inline ::testing::AssertionResult is_refused(const GltfBuilder& file, std::string_view words,
                                             ErrorCode code = ErrorCode::invalid_file) {
    return fails_with(code, words, [&] { load(file); });
}

inline ::testing::AssertionResult is_near(const Vec3& a, const Vec3& b, float tolerance = 1e-5F) {
    return ::testing::AssertionResult(length(a - b) <= tolerance)
           << fmt::format("({}, {}, {}) against ({}, {}, {})", a.x, a.y, a.z, b.x, b.y, b.z);
}

}  // namespace vergence::test
