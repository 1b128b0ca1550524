// What a drawing pass is told, and what its pipeline is specialised for.
#include "frame.glsl"

layout(push_constant) uniform PassBlock {
    vec4 color;
    vec4 parameters;
    uint view;
}
pass;

layout(constant_id = 2) const uint features = 0;
layout(constant_id = 3) const uint sample_count = 1;

const bool has_base_color_map = (features & 1 << 0) != 0;
const bool has_metallic_roughness_map = (features & 1 << 1) != 0;
const bool has_normal_map = (features & 1 << 2) != 0;
const bool has_occlusion_map = (features & 1 << 3) != 0;
const bool has_emissive_map = (features & 1 << 4) != 0;
const bool has_map_transforms = (features & 1 << 5) != 0;
const bool is_physical = (features & 1 << 6) != 0;
const bool is_diffuse = (features & 1 << 7) != 0;
const bool is_masked = (features & 1 << 8) != 0;
const bool is_blended = (features & 1 << 9) != 0;
const bool is_custom = (features & 1 << 10) != 0;
const bool has_normals = (features & 1 << 11) != 0;
const bool has_tangents = (features & 1 << 12) != 0;
const bool has_uvs = (features & 1 << 13) != 0;
const bool has_colors = (features & 1 << 14) != 0;
const bool is_skinned = (features & 1 << 15) != 0;
const bool is_morphed = (features & 1 << 16) != 0;
const bool is_points = (features & 1 << 17) != 0;
const bool is_shadow_pass = (features & 1 << 18) != 0;
const bool is_outline_pass = (features & 1 << 19) != 0;
const bool has_shadows = (features & 1 << 20) != 0;
const bool has_lights = (features & 1 << 21) != 0;
const bool is_lit = is_physical || is_diffuse;

// Zero stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}
