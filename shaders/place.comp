// Works out the world transforms of moved nodes. See src/render/placer.hpp.
const uint block_size = 32;
layout(local_size_x = 4 * block_size) in;

#include "instance.glsl"
#include "workgroups.glsl"

struct Block {
    uint first_node;
    uint moved;  // A bit for each node.
    uint first_local;
};

// Vectors without padding.
struct Triple {
    float x, y, z;
};

struct Local {
    Triple position;
    Triple axis;  // With `w`, the rotation's quaternion.
    float w;
    uint parent;
};

struct Parent {
    Triple x, y, z, position;
};

layout(binding = 0) readonly buffer Blocks {
    Block blocks[];
};
layout(binding = 1) readonly buffer Locals {
    Local locals[];
};
layout(binding = 2) readonly buffer Parents {
    Parent parents[];
};
layout(binding = 3) buffer Instances {
    Instance instances[];
};

vec3 vector(Triple triple) {
    return vec3(triple.x, triple.y, triple.z);
}

vec3 rotate(vec3 v, vec3 axis, float w) {
    return v + 2 * cross(axis, cross(axis, v) + w * v);
}

void main() {
    uint index = workgroup() * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    if (index / block_size >= blocks.length()) return;
    Block block = blocks[index / block_size];
    uint place = index % block_size, node = block.first_node + place;
    if ((block.moved >> place & 1) == 0) return;
    Local local = locals[block.first_local + bitCount(block.moved & (1u << place) - 1)];
    mat3 linear = mat3(1);
    vec3 offset = vec3(0);
    if (local.parent != ~0u) {
        Parent parent = parents[local.parent];
        linear = from_rows(vector(parent.x), vector(parent.y), vector(parent.z));
        offset = vector(parent.position);
    }
    vec3 axis = vector(local.axis);
    instances[node].x = rotate(vec3(instances[node].scale_x, 0, 0), axis, local.w) * linear;
    instances[node].y = rotate(vec3(0, instances[node].scale_y, 0), axis, local.w) * linear;
    instances[node].z = rotate(vec3(0, 0, instances[node].scale_z), axis, local.w) * linear;
    instances[node].position = vector(local.position) * linear + offset;
}
