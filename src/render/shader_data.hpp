// The C++ side of what the shaders declare.
#pragma once

#include <array>
#include <cstdint>

#include <vergence/core/view.hpp>

namespace vergence::render {

inline constexpr std::uint32_t cascade_count = 3;

namespace binding {
enum : std::uint32_t {
    frame,
    instances,
    items,  // Whatever the pass draws: objects, particles, corners or the ends of lines.
    materials,
    deformations,
    morph_targets,
    lights,
    light_slabs,
    shadow_map,
    reflections,
    specular_albedo,
    first_map,  // A material's five maps, or a pass's one picture.
    count = first_map + 5,
};
}  // namespace binding

/// What a pipeline is specialised for. The lowest five bits are the maps, as in `material_maps`.
namespace feature {
enum : std::uint32_t {
    base_color_map = 1 << 0,
    normal_map = 1 << 2,
    any_map = 31,
    map_transforms = 1 << 5,
    physical = 1 << 6,
    diffuse = 1 << 7,
    masked = 1 << 8,
    blended = 1 << 9,
    custom = 1 << 10,
    normals = 1 << 11,
    tangents = 1 << 12,
    uvs = 1 << 13,
    colors = 1 << 14,
    skinned = 1 << 15,
    morphed = 1 << 16,
    points = 1 << 17,
    shadow_pass = 1 << 18,
    outline_pass = 1 << 19,
    shadows = 1 << 20,
    lights = 1 << 21,
    lit = physical | diffuse,
};
}  // namespace feature

struct FrameBlock {
    std::array<Mat4, max_views> to_clip;
    std::array<Mat4, max_views> eye_to_world;
    std::array<Mat4, max_views> eye_to_head;
    std::array<Tangents, max_views> tangents;
    std::array<Mat4, cascade_count> to_shadow;
    Vec4 cascade_radii;
    Vec4 cascade_texels;  // In the world, and lastly as a share of the map.
    std::array<Vec4, 9> sky_harmonics;
    Vec3 origin;
    float time = 0;
    Vec3 to_sun;
    float exposure = 1;
    Vec3 sun_color;
    float sky_intensity = 1;
    Vec3 ambient;
    std::uint32_t light_words = 0;
    Vec2 view_size;
};

struct PassBlock {
    Vec4 color;
    Vec4 parameters;
    std::uint32_t view = 0;
};

struct InstanceData {
    std::array<Vec4, 3> axes;  // Each with the node's own scale along it.
    Vec3 position;
    std::uint32_t material = 0;
};

struct MaterialData {
    struct MapTransform {
        Vec4 rows;
        Vec2 offset;
        float uv_set = 0;
        float padding = 0;
    };

    Vec4 base_color;
    Vec4 factors;
    Vec4 emissive;
    Vec4 parameters;
    std::array<MapTransform, 5> maps;
};

struct LightData {
    Vec3 position;
    float inverse_range_squared = 0;
    Vec3 color;
    float cone_scale = 0;
    Vec3 direction;
    float cone_offset = 1;
};

// A mesh's three vertex streams. Only the first is always there.

struct ShapeVertex {
    Vec3 position;
    std::array<std::int16_t, 4> normal{};
};

struct SurfaceVertex {
    Vec2 uv0;
    Vec2 uv1;
    std::array<std::int16_t, 4> tangent{};
    std::array<std::uint16_t, 4> color{};
};

struct SkinVertex {
    std::array<std::uint16_t, 4> joints{};
    std::array<std::uint16_t, 4> weights{};
};

}  // namespace vergence::render
