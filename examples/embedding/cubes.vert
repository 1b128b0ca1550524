#version 450
#include "vergence/stereo.glsl"

#include "vergence/prelude.glsl"

#ifdef VULKAN
#define VERTEX gl_VertexIndex
#else
#define VERTEX gl_VertexID
#endif

struct Cube {
    vec3 center;
    float half_size;
    vec4 color;
};

layout(std140, binding = 0) uniform Uniforms {
    mat4 world_to_clip[2];
    Cube cubes[64];
};

layout(location = 0) out vec4 color;

const float shades[] = {0.4, 1, 0.7};
const vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

void main() {
    int axis = VERTEX / 12;
    vec3 corner = vec3(VERTEX % 12 < 6 ? -1 : 1, corners[VERTEX % 6]);
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;

    uint view = view_index(0);
    Cube cube = cubes[object_index()];
    color = vec4(cube.color.rgb * shades[axis], 1);
    emit(vec4(cube.center + corner * cube.half_size, 1) * world_to_clip[view], view);
}
