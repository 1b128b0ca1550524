// One level of each view's pyramid, whose cells hold the farthest depth under them. With
// FROM_DEPTH, the first.
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Level {
    ivec2 size;
    ivec2 source_size;
    uint view_stride;
    uint start;
    uint source_start;
    int left_step;  // These two lead from one view to the next in the depth image.
    int layer_step;
    int factor;  // How many of the source a cell is wide.
}
level;

layout(binding = 0) buffer Pyramid {
    float cells[];
};

#ifdef FROM_DEPTH

#ifdef MULTISAMPLED
layout(binding = 1) uniform sampler2DMSArray depth;
#define SAMPLES textureSamples(depth)
#else
layout(binding = 1) uniform sampler2DArray depth;
#define SAMPLES 1
#endif

float source(ivec2 at, int view) {
    ivec3 texel = ivec3(at.x + view * level.left_step, at.y, view * level.layer_step);
    float farthest = 1;
    for (int i = 0; i < SAMPLES; ++i) farthest = min(farthest, texelFetch(depth, texel, i).x);
    return farthest;
}
#else

float source(ivec2 at, int view) {
    return cells[view * level.view_stride + level.source_start + at.y * level.source_size.x + at.x];
}
#endif

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int view = int(gl_WorkGroupID.z);
    if (any(greaterThanEqual(cell, level.size))) return;
    float farthest = 1;
    for (int y = 0; y < level.factor; ++y) {
        for (int x = 0; x < level.factor; ++x) {
            farthest =
                min(farthest,
                    source(min(cell * level.factor + ivec2(x, y), level.source_size - 1), view));
        }
    }
    cells[view * level.view_stride + level.start + cell.y * level.size.x + cell.x] = farthest;
}
