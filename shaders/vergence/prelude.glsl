// Comes first in every shader. Matrices are stored by rows, as in C++, and used as `v * M`.
layout(row_major) uniform;
layout(row_major) buffer;

const float pi = 3.14159265;

mat3 from_rows(vec3 x, vec3 y, vec3 z) {
    return transpose(mat3(x, y, z));
}
