// The nodes, and which of them to go through.
#include "instance.glsl"

// Texels, since lavapipe reads a storage buffer one number and one lane at a time.
layout(binding = 1) uniform usamplerBuffer instances;

layout(binding = 2) readonly buffer Objects {
    uint objects[];
};

Instance instance_at(uint node) {
    int first = 4 * int(node);
    vec4 x = uintBitsToFloat(texelFetch(instances, first)),
         y = uintBitsToFloat(texelFetch(instances, first + 1)),
         z = uintBitsToFloat(texelFetch(instances, first + 2));
    uvec4 last = texelFetch(instances, first + 3);
    return Instance(x.xyz, x.w, y.xyz, y.w, z.xyz, z.w, uintBitsToFloat(last.xyz), last.w);
}
