// The inputs and output of a fragment shader that follows whole_view.vert.
#include "pass.glsl"

layout(location = 0) in vec3 in_world;
layout(location = 1) in vec3 in_head;
layout(location = 2) in vec3 place;
layout(location = 0) out vec4 result;
