// Works out the world transforms of moved nodes. See src/render/placer.hpp.
layout(local_size_x = 128) in;

#include "instance.glsl"
#include "workgroups.glsl"

// Vectors without padding.
struct Triple {
    float x, y, z;
};

struct Move {
    Triple position;
    Triple axis;  // With `w`, the rotation's quaternion.
    float w;
    Triple scale;
    uint node;
    uint material;
    uint parent;
};

struct Parent {
    Triple x, y, z, position;
};

layout(binding = 0) readonly buffer Moves {
    Move moves[];
};
layout(binding = 1) writeonly buffer Instances {
    Instance instances[];
};
layout(binding = 2) readonly buffer Parents {
    Parent parents[];
};

vec3 vector(Triple triple) {
    return vec3(triple.x, triple.y, triple.z);
}

vec3 rotate(vec3 v, vec3 axis, float w) {
    return v + 2 * cross(axis, cross(axis, v) + w * v);
}

void main() {
    uint index = workgroup() * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    if (index >= moves.length()) return;
    Move move = moves[index];
    Parent parent = parents[move.parent];
    mat3 parent_to_world = from_rows(vector(parent.x), vector(parent.y), vector(parent.z));
    vec3 axis = vector(move.axis);
    instances[move.node] =
        Instance(rotate(vec3(move.scale.x, 0, 0), axis, move.w) * parent_to_world, move.material,
                 rotate(vec3(0, move.scale.y, 0), axis, move.w) * parent_to_world, 0,
                 rotate(vec3(0, 0, move.scale.z), axis, move.w) * parent_to_world,
                 vector(move.position) * parent_to_world + vector(parent.position));
}
