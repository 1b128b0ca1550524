#include "pass.glsl"
#define VARYING in
#define CARRY(row, value) value = row
#include "material.glsl"
#include "surface.glsl"

#ifdef DEPTH_ONLY

void main() {
    if (is_masked && read_surface().color.a < emissive.w) discard;
}

#else

#include "lighting.glsl"
#include "shadow.glsl"
#include "tone_map.glsl"

layout(location = 0) out vec4 result;

#ifdef CUT_OUT
// Alpha to coverage, sharpened so that a cut-out's edge is one pixel wide. The mask is made here
// because GPUs differ in theirs, and so that the stored alpha can stay 1. A shader that so much
// as names the mask loses the early depth test, so cut-outs are compiled apart.
void cover(float alpha) {
    float share = (alpha - emissive.w + 1e-5) / max(fwidth(alpha), 1e-5) + 0.5;
    uint covered = uint(clamp(share, 0, 1) * sample_count + 0.5);
    if (covered == 0) discard;
    gl_SampleMask[0] = (1 << covered) - 1;
}
#endif

void main() {
    if (is_outline_pass && !is_masked) {
        result = pass.color;
        return;
    }
    Surface s = read_surface();
    float sun = is_lit && has_shadows ? sunlight(position, plain_normal()) : 1;
    vec3 shown = s.color.rgb;
    if (is_diffuse)
        shown *= frame.ambient + frame.sun_color * (sun * max(dot(s.normal, frame.to_sun), 0) / pi);
    if (is_physical) shown = tone_map(shade(s, sun));
    result = is_outline_pass ? pass.color : vec4(shown, is_blended ? s.color.a : s.solidity);
#ifdef CUT_OUT
    cover(s.color.a);
#endif
}

#endif
