// The nodes, and which of them to go through.
#include "instance.glsl"

layout(binding = 1) readonly buffer Instances {
    Instance instances[];
};

layout(binding = 2) readonly buffer Objects {
    uint objects[];
};
