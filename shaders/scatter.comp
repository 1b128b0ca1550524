// Puts elements in their places in an array. See src/render/gpu_array.hpp.
layout(local_size_x = 128) in;

#include "workgroups.glsl"

layout(binding = 0) readonly buffer Places {
    uint places[];
};
layout(binding = 1) readonly buffer Values {
    uvec4 values[];
};
layout(binding = 2) writeonly buffer Array {
    uvec4 array[];
};

void main() {
    uint index = workgroup() * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    uint element_size = values.length() / places.length();
    if (index >= values.length()) return;
    array[places[index / element_size] * element_size + index % element_size] = values[index];
}
