#include "whole_view.glsl"

#include "tone_map.glsl"

layout(binding = 11) uniform samplerCube sky;

void main() {
    result = vec4(tone_map(textureLod(sky, in_world, 0).rgb * frame.sky_intensity), 1);
}
