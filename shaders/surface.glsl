// From a mesh's varyings and maps to a description of one point of its surface.

layout(binding = 11) uniform sampler2D base_color_map;
layout(binding = 12) uniform sampler2D metallic_roughness_map;
layout(binding = 13) uniform sampler2D normal_map;
layout(binding = 14) uniform sampler2D occlusion_map;
layout(binding = 15) uniform sampler2D emissive_map;

// A custom material's `surface` function may change the first seven.
struct Surface {
    vec4 color;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
    float solidity;  // The alpha that an opaque material stores. A layer behind shows through it.
    vec3 position;   // In the world.
    vec2 uv0;
    vec2 uv1;
    vec4 parameters;
    float time;
};

#ifdef CUSTOM
void surface(inout Surface s);
#endif

vec2 uv_of(uint map) {
    return has_map_transforms ? map_uvs[map] : has_uvs ? uvs.xy : vec2(0);
}

// On the side that is being looked at.
vec3 plain_normal() {
    if (has_normals) return unit(gl_FrontFacing ? normal : -normal);
    vec3 flat_normal = unit(cross(unit(dFdx(position)), unit(dFdy(position))));
    return dot(flat_normal, to_eye) < 0 ? -flat_normal : flat_normal;
}

vec3 mapped_normal(vec3 n) {
    vec2 uv = uv_of(2);
    vec3 bent = (texture(normal_map, uv).xyz * 2 - 1) * vec3(factors.zz, 1);
    float side = gl_FrontFacing ? 1 : -1;
    vec3 along_u = tangent.xyz;
    float handedness = tangent.w * side;
    if (!(has_tangents && has_normals)) {
        // Solves for how the position changes with u and with v. A map's green points against v.
        vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
        vec3 position_x = dFdx(position), position_y = dFdy(position);
        float flip = uv_x.x * uv_y.y < uv_y.x * uv_x.y ? -1 : 1;
        along_u = unit(position_x * uv_y.y - position_y * uv_x.y) * flip;
        vec3 along_v = (position_y * uv_x.x - position_x * uv_y.x) * flip;
        handedness = dot(cross(n, along_u), along_v) > 0 ? -1 : 1;
    }
    vec3 t = unit(along_u - n * dot(n, along_u));
    return unit(bent * from_rows(t * side, cross(n, t) * handedness * side, n));
}

Surface read_surface() {
    carry_varyings();
    Surface s = Surface(color, vec3(0), 0, 1, 1, vec3(0), 1, vec3(0), vec2(0), vec2(0), vec4(0),
                        frame.time);
    if (has_base_color_map) s.color *= texture(base_color_map, uv_of(0));
    if (is_lit || is_custom) s.normal = plain_normal();
    if (is_physical) {
        s.metallic = factors.x;
        s.roughness = factors.y;
        s.emissive = emissive.rgb;
    }
    if (has_metallic_roughness_map) {
        vec4 texel = texture(metallic_roughness_map, uv_of(1));
        s.roughness *= texel.g;
        s.metallic *= texel.b;
    }
    if (has_normal_map) s.normal = mapped_normal(s.normal);
    if (has_occlusion_map) s.occlusion = mix(1, texture(occlusion_map, uv_of(3)).r, factors.w);
    if (has_emissive_map) s.emissive *= texture(emissive_map, uv_of(4)).rgb;
#ifdef CUSTOM
    s.position = position + frame.origin;
    s.uv0 = uvs.xy;
    s.uv1 = uvs.zw;
    s.parameters = parameters;
    surface(s);
#endif
    return s;
}
