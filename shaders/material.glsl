// What a mesh's vertex shader hands to its fragment shader. First define VARYING as `in` or `out`,
// and CARRY(row, value) to copy between the two in that direction.

vec3 position;
vec3 to_eye;
vec3 normal;
vec4 tangent;
vec4 uvs;
vec2 map_uvs[5];  // Only where a map's coordinates are transformed.
vec4 color;
// These are the same all over a triangle.
vec4 factors;   // Metallic, roughness, normal scale, occlusion strength.
vec4 emissive;  // With the alpha cutoff last.
vec4 parameters;

// Brackets go on the left of && and ||, or glslang makes invalid code of these constants.
const bool needs_position = ((!has_normals || has_shadows) && is_lit) || is_physical || is_custom;
const bool needs_normal = (is_lit || is_custom) && has_normals;
const bool needs_tangent = needs_normal && has_tangents && has_normal_map;
const bool needs_uvs = has_uvs || is_custom;
const bool needs_factors = is_physical || is_custom;
const bool needs_emissive = needs_factors || is_masked;

// Lavapipe interpolates every declared varying, so only those that are needed get a row. Each array
// ends with one that is always there, which keeps the others' indices in range.
const uint normal_row = 2 * uint(needs_position);
const uint tangent_row = normal_row + uint(needs_normal);
const uint uvs_row = tangent_row + uint(needs_tangent);
const uint maps_row = uvs_row + uint(needs_uvs);
const uint color_row = maps_row + 5 * uint(has_map_transforms);
const uint factors_row = uint(is_custom);
const uint emissive_row = factors_row + uint(needs_factors);

layout(location = 0) VARYING vec4 varyings[color_row + 1];
layout(location = 11) flat VARYING vec4 flat_varyings[emissive_row + 1];

void carry_varyings() {
    if (needs_position) CARRY(varyings[0].xyz, position);
    if (needs_position) CARRY(varyings[uint(needs_position)].xyz, to_eye);
    if (needs_normal) CARRY(varyings[normal_row].xyz, normal);
    if (needs_tangent) CARRY(varyings[tangent_row], tangent);
    if (needs_uvs) CARRY(varyings[uvs_row], uvs);
    for (uint map = 0; has_map_transforms && map < 5; ++map)
        CARRY(varyings[maps_row + map].xy, map_uvs[map]);
    CARRY(varyings[color_row], color);
    if (is_custom) CARRY(flat_varyings[0], parameters);
    if (needs_factors) CARRY(flat_varyings[factors_row], factors);
    if (needs_emissive) CARRY(flat_varyings[emissive_row], emissive);
}
