// Each node's place in the world, kept on the GPU between frames.

struct Instance {
    vec3 x;
    uint material;
    vec3 y;
    uint deformation;
    vec3 z;
    vec3 position;
};

layout(binding = 1) readonly buffer Instances {
    Instance instances[];
};

layout(binding = 2) readonly buffer Objects {
    uint objects[];
};
