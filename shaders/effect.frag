// Runs an `effect` function for every visible pixel, and blends its result over the picture.
#include "whole_view.glsl"

struct Pixel {
    vec3 head_direction;  // Of unit length. +Y is where the head faces.
    vec3 world_direction;
    vec2 uv;    // Within the view, from its top left.
    vec2 size;  // Of one pixel, in the same measure.
    vec4 color;
    vec4 parameters;
    float time;
};

#ifdef READS_PICTURE
// Each view has a layer to itself, so there is no seam to sample across.
layout(binding = 11) uniform sampler2DArray picture_so_far;

vec4 picture(vec2 uv) {
    return textureLod(picture_so_far, vec3(uv, place.z), 0);
}
#endif

vec4 effect(Pixel pixel);

void main() {
    result = effect(Pixel(unit(in_head), unit(in_world), place.xy, 1 / frame.view_size, pass.color,
                          pass.parameters, frame.time));
}
