// One level of a pyramid whose cells hold the farthest depth under them. With FROM_DEPTH, the
// first.
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Level {
    ivec2 size;
    ivec2 source_size;
    uint start;
    uint source_start;
    int factor;
    int left;  // These two place the view in the depth image.
    int layer;
}
level;

layout(binding = 0) buffer Pyramid {
    float cells[];
};

#if !defined(FROM_DEPTH)
float source(ivec2 at) {
    return cells[level.source_start + at.y * level.source_size.x + at.x];
}
#elif defined(MULTISAMPLED)
layout(binding = 1) uniform sampler2DMSArray depth;
float source(ivec2 at) {
    float farthest = 1;
    for (int i = 0; i < textureSamples(depth); ++i) {
        farthest =
            min(farthest, texelFetch(depth, ivec3(at.x + level.left, at.y, level.layer), i).x);
    }
    return farthest;
}
#else
layout(binding = 1) uniform sampler2DArray depth;
float source(ivec2 at) {
    return texelFetch(depth, ivec3(at.x + level.left, at.y, level.layer), 0).x;
}
#endif

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, level.size))) return;
    float farthest = 1;
    for (int y = 0; y < level.factor; ++y) {
        for (int x = 0; x < level.factor; ++x) {
            farthest = min(farthest,
                           source(min(cell * level.factor + ivec2(x, y), level.source_size - 1)));
        }
    }
    cells[level.start + cell.y * level.size.x + cell.x] = farthest;
}
