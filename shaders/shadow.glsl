// The sun's shadow, from cascades that are spheres around the head.

layout(binding = 8) uniform sampler2DArrayShadow shadow_map;

float sun_in_cascade(uint cascade, vec3 point, vec3 n) {
    vec3 at =
        (vec4(point + n * 1.5 * frame.cascade_texels[cascade], 1) * frame.to_shadow[cascade]).xyz;
    vec2 uv = at.xy * 0.5 + 0.5;
    vec2 nudge = vec2(0.5, -0.5) * frame.cascade_texels.w;
    return 0.25 * (texture(shadow_map, vec4(uv + nudge.xx, cascade, at.z)) +
                   texture(shadow_map, vec4(uv + nudge.xy, cascade, at.z)) +
                   texture(shadow_map, vec4(uv + nudge.yx, cascade, at.z)) +
                   texture(shadow_map, vec4(uv + nudge.yy, cascade, at.z)));
}

// From 0 in shadow to 1. Each cascade fades into the next, and the last into sunlight.
float sunlight(vec3 point, vec3 n) {
    float from_head = length(point);
    float lit = 0;
    float remaining = 1;
    uint cascade = uint(dot(step(frame.cascade_radii.xyz, vec3(from_head)), vec3(1)));
    for (; cascade < cascade_count && remaining > 0; ++cascade) {
        float share = remaining * clamp((1 - from_head / frame.cascade_radii[cascade]) * 8, 0, 1);
        lit += share * sun_in_cascade(cascade, point, n);
        remaining -= share;
    }
    return lit + remaining;
}
