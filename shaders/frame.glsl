// What every pass is told. The C++ side is src/render/shader_data.hpp.
// Positions are in world axes but measured from `origin`, near the head, to keep them precise.

const uint cascade_count = 3;

layout(binding = 0) uniform FrameBlock {
    mat4 to_clip[4];
    mat4 eye_to_world[4];
    mat4 eye_to_head[4];
    vec4 tangents[4];  // Left, right, down, up.
    mat4 to_shadow[cascade_count];
    vec4 cascade_radii;
    vec4 cascade_texels;
    vec4 sky_harmonics[9];
    vec3 origin;
    float time;
    vec3 to_sun;
    float exposure;
    vec3 sun_color;
    float sky_intensity;
    vec3 ambient;
    uint light_words;
    vec2 view_size;
}
frame;
