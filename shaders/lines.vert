#include "vergence/stereo.glsl"

#include "pass.glsl"

struct End {
    vec3 position;
    vec4 color;
};

layout(binding = 2) readonly buffer Ends {
    End ends[];
};

layout(location = 0) out vec4 color;

void main() {
    uint view = view_index(pass.view);
    color = ends[gl_VertexIndex].color;
    emit(vec4(ends[gl_VertexIndex].position - frame.origin, 1) * frame.to_clip[view], view);
}
