#include "vergence/stereo.glsl"

#include "pass.glsl"
#include "quad.glsl"

struct Particle {
    vec3 position;
    float size;
    vec4 color;
};

layout(binding = 2) readonly buffer Particles {
    Particle particles[];
};

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 corner;

void main() {
    Particle particle = particles[object_index()];
    color = particle.color;
    corner = quad_corner();
    // It faces the head's position, so both eyes see one square and turning the head leaves it be.
    vec3 center = particle.position - frame.origin;
    vec3 right = center.xy == vec2(0) ? vec3(1, 0, 0) : unit(cross(center, vec3(0, 0, 1)));
    vec3 world =
        center + (right * corner.x + cross(unit(center), right) * corner.y) * (particle.size / 2);
    uint view = view_index(pass.view);
    emit(vec4(world, 1) * frame.to_clip[view], view);
}
