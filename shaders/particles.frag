#include "pass.glsl"

layout(binding = 11) uniform sampler2D sprite;

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 corner;
layout(location = 0) out vec4 result;

void main() {
    result = color * (has_base_color_map ? texture(sprite, corner * 0.5 + 0.5)
                                         : vec4(1, 1, 1, 1 - smoothstep(0.5, 1, length(corner))));
}
