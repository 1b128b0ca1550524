// Covers each view, and says which way every pixel looks.
#include "vergence/stereo.glsl"

#include "pass.glsl"
#include "quad.glsl"

layout(location = 0) out vec3 in_world;
layout(location = 1) out vec3 in_head;
layout(location = 2) out vec3 place;  // In the view from its top left, 0 to 1, and which view.

// The sky is drawn at the far end. The rest is drawn just behind the hidden-area mask, which so
// spares it the pixels that the lens hides.
const bool is_over_everything = is_blended;

void main() {
    uint view = view_index(pass.view);
    vec2 corner = quad_corner();
    place = vec3(corner * 0.5 + 0.5, view);
    vec2 tangents = mix(frame.tangents[view].xw, frame.tangents[view].yz, place.xy);
    vec4 ray = vec4(tangents.x, 1, tangents.y, 0);
    in_world = (ray * frame.eye_to_world[view]).xyz;
    in_head = (ray * frame.eye_to_head[view]).xyz;
    emit(vec4(corner, is_over_everything ? 0.9999 : 0, 1), view);
}
