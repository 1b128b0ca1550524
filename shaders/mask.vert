#include "vergence/stereo.glsl"

#include "pass.glsl"

// Tangents, with the views' corners interleaved.
layout(binding = 2) readonly buffer Corners {
    vec2 corners[];
};

layout(location = 0) out vec4 color;

void main() {
    uint view = view_index(pass.view);
    vec4 edges = frame.tangents[view];
    vec2 place = (corners[gl_VertexIndex * view_count + view] - edges.xw) / (edges.yz - edges.xw);
    color = pass.color;
    emit(vec4(place * 2 - 1, 1, 1), view);
}
