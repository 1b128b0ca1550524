#include "vergence/stereo.glsl"

#include "instances.glsl"
#include "pass.glsl"
#define VARYING out
#define CARRY(row, value) row = value
#include "material.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_uvs;
layout(location = 3) in vec4 in_tangent;
layout(location = 4) in vec4 in_color;
layout(location = 5) in uvec4 in_joints;
layout(location = 6) in vec4 in_weights;

// As `MaterialData` in C++. A map's transform takes two: its matrix, then its offset and UV set.
const uint base_color_texel = 0, factors_texel = 1, emissive_texel = 2, parameters_texel = 3;
const uint first_map_texel = 4, texels_in_material = first_map_texel + 2 * 5;

layout(binding = 3) uniform usamplerBuffer materials;

vec4 from_material(Instance node, uint texel) {
    return uintBitsToFloat(texelFetch(materials, int(node.material * texels_in_material + texel)));
}

// For a node: (where its joints start, how many morph targets count), then (start, weight) for each
// of those. A joint is the four rows of its transform.
layout(binding = 4) readonly buffer Deformations {
    vec4 deformations[];
};

// For each target and vertex, the offsets of position, normal and tangent.
layout(binding = 5) readonly buffer MorphTargets {
    vec4 morph_offsets[];
};

// What a custom material's `vertex` function may change, in model space.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv0;
    vec2 uv1;
    vec4 color;
    vec4 parameters;
    float time;
};

#ifdef CUSTOM
void vertex(inout Vertex v);
#endif

void morph(inout Vertex v, uint record) {
    uint count = floatBitsToUint(deformations[record].y);
    for (uint i = 1; i <= count; ++i) {
        vec2 target = deformations[record + i].xy;
        uint at = floatBitsToUint(target.x) + 3 * gl_VertexIndex;
        v.position += morph_offsets[at].xyz * target.y;
        v.normal += morph_offsets[at + 1].xyz * target.y;
        v.tangent.xyz += morph_offsets[at + 2].xyz * target.y;
    }
}

// Replaces the node's axes with the blend of its joints', and adds their offset from the node.
void skin(inout Instance node, inout vec3 offset) {
    uvec4 at = floatBitsToUint(deformations[deformation_of(node)].x) + 4 * in_joints;
    vec4 weights = in_weights / max(dot(in_weights, vec4(1)), 1e-6);
    vec3 rows[4];
    for (uint row = 0; row < 4; ++row) {
        rows[row] =
            deformations[at.x + row].xyz * weights.x + deformations[at.y + row].xyz * weights.y +
            deformations[at.z + row].xyz * weights.z + deformations[at.w + row].xyz * weights.w;
    }
    node.x = rows[0];
    node.y = rows[1];
    node.z = rows[2];
    offset += rows[3];
}

// What the pipeline does not carry is compiled away.
void pass_on_surface(Vertex v, Instance node, vec3 world, uint view) {
    position = world;
    to_eye = (vec4(0, 0, 0, 1) * frame.eye_to_world[view]).xyz - world;
    mat3 cofactors = from_rows(cross(node.y, node.z), cross(node.z, node.x), cross(node.x, node.y));
    float mirror = dot(node.x, cross(node.y, node.z)) < 0 ? -1 : 1;
    normal = unit(v.normal * cofactors) * mirror;
    tangent = vec4(unit(v.tangent.xyz * from_rows(node.x, node.y, node.z)), v.tangent.w * mirror);
    uvs = vec4(v.uv0, v.uv1);
    for (uint map = 0; has_map_transforms && map < 5; ++map) {
        if ((features >> map & 1) == 0) continue;
        vec4 matrix = from_material(node, first_map_texel + 2 * map);
        vec4 offset_and_set = from_material(node, first_map_texel + 2 * map + 1);
        vec2 uv = offset_and_set.z == 0 ? v.uv0 : v.uv1;
        map_uvs[map] = uv.x * matrix.xy + uv.y * matrix.zw + offset_and_set.xy;
    }
    color = from_material(node, base_color_texel) * v.color;
    factors = from_material(node, factors_texel);
    emissive = from_material(node, emissive_texel);
    parameters = from_material(node, parameters_texel);
    carry_varyings();
}

void main() {
    Instance node = instance_at(objects[object_index()]);
    vec4 coordinates = has_uvs ? in_uvs : vec4(0);
    Vertex v = Vertex(in_position, has_normals ? in_normal : vec3(0),
                      has_tangents ? in_tangent : vec4(0), coordinates.xy, coordinates.zw,
                      has_colors ? in_color : vec4(1), vec4(0), frame.time);
    if (is_morphed) morph(v, deformation_of(node));
#ifdef CUSTOM
    v.parameters = from_material(node, parameters_texel);
    vertex(v);
#endif
    vec3 offset = node.position - frame.origin;
    if (is_skinned) skin(node, offset);
    vec3 world = v.position * from_rows(node.x, node.y, node.z) + offset;

    uint view = view_index(pass.view);
    vec4 clip = vec4(world, 1) * (is_shadow_pass ? frame.to_shadow[view] : frame.to_clip[view]);
    if (is_outline_pass) {
        vec4 edges = frame.tangents[view];
        clip.xy += pass.parameters.xy * 2 / (edges.yw - edges.xz) * clip.w;
    }
    emit(clip, view);
    if (is_points) gl_PointSize = 1;
    if (is_masked || !(is_shadow_pass || is_outline_pass)) pass_on_surface(v, node, world, view);
}
