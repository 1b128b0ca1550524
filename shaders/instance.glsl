// Each node's place in the world, kept on the GPU between frames.

// The scales are the node's own, which place.comp needs when it moves.
struct Instance {
    vec3 x;
    float scale_x;
    vec3 y;
    float scale_y;
    vec3 z;
    float scale_z;
    vec3 position;
    uint material;
};

// Only the CPU places a deformed node, so its record takes a scale's room.
uint deformation_of(Instance node) {
    return floatBitsToUint(node.scale_x);
}
