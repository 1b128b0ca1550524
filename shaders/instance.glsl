// Each node's place in the world, kept on the GPU between frames.

struct Instance {
    vec3 x;
    uint material;
    vec3 y;
    uint deformation;
    vec3 z;
    vec3 position;
};
